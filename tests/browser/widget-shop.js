import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../support/chromium.js';
import { DEMO_MODELS, DIST } from '../support/paths.js';
import { startStaticServer } from '../support/static-server.js';
import { shopperOf } from './widget-driver.js';

export const SHARDS = /\.bin$/;

let browser;
beforeAll(async () => (browser = await launchChromium()));
afterAll(() => browser.close());

/** Runs in the page: keeps the widget's events in `window.events`. */
function recordEvents() {
  window.events = [];
  for (const type of ['sotto-message', 'sotto-translation']) {
    addEventListener(type, ({ detail }) => window.events.push({ type, ...detail }));
  }
}

/**
 * A page with the built widget, on its own server and in its own browser profile, until the test ends. It has the
 * real packs only with `models: true`. An uncaught error in the page fails the test.
 */
export async function startShop({
  models = false,
  attributes = 'shop-language="en" customer-language="de"',
  lang = 'en',
  head = '',
  headers,
  device,
} = {}) {
  const script = join(DIST, 'web');
  const mounts = { '/sotto/': script, '/other/': script, ...(models && { '/sotto/models/': DEMO_MODELS }) };
  const server = await startStaticServer(mounts, { headers });
  for (const [path, folder] of [
    [/^\/$/, 'sotto'],
    [/^\/other-shop$/, 'other'],
  ]) {
    server.fault(path, () => ({
      status: 200,
      headers: { 'content-type': 'text/html; charset=utf-8' },
      body: `<!doctype html><html lang="${lang}"><meta name="viewport" content="width=device-width">${head}
        <script type="module" src="/${folder}/sotto.js"></script><sotto-chat ${attributes}></sotto-chat>`,
    }));
  }

  const context = await browser.newContext(device);
  const logged = [];
  const uncaught = [];
  context.on('console', (message) => logged.push(message.text()));
  context.on('weberror', (event) => uncaught.push(event.error()));
  await context.addInitScript(recordEvents);
  onTestFinished(async () => {
    await context.close();
    await server.close();
    expect(uncaught).toEqual([]);
  });

  return {
    server,
    context,
    console: () => logged.join('\n'),
    async visit(path = '/') {
      const page = await context.newPage();
      await page.goto(server.url + path);
      return {
        page,
        shopper: shopperOf(page),
        events: () => page.evaluate(() => window.events),
        call: (method, value) => page.locator('sotto-chat').evaluate((chat, [m, v]) => chat[m](v), [method, value]),
      };
    },
    /** Stalls the matching responses until the returned function is called. */
    hold(pattern) {
      let release;
      const released = new Promise((resolve) => (release = resolve));
      server.fault(pattern, () => released.then(() => ({})));
      return release;
    },
  };
}
