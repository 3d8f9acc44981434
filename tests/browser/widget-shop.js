import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../support/chromium.js';
import { DEMO_MODELS, DIST, TINY_MODELS } from '../support/paths.js';
import { startStaticServer } from '../support/static-server.js';
import { shopperOf } from './widget-driver.js';

export const LANGUAGES = 'shop-language="en" customer-language="de"';
export const SHARDS = /\.bin$/;

let browser;
beforeAll(async () => (browser = await launchChromium({ args: ['--js-flags=--max-old-space-size=256 --expose-gc'] })));
afterAll(() => browser.close());

/** Runs in the page: keeps the widget's events in `window.events`. */
function recordEvents() {
  window.events = [];
  for (const type of ['message', 'translation', 'open', 'close', 'unread', 'language', 'product']) {
    addEventListener(`sotto-${type}`, ({ type, detail }) => window.events.push({ type, ...detail }));
  }
}

/**
 * Runs in the page. A message goes out untranslated if the model takes 10 seconds, as it may on a busy machine, so this
 * holds back the widget's one timer of a second, which watches for that. A test that installs a clock has it again.
 */
function waitForTheModel() {
  const { setInterval } = window;
  window.setInterval = (task, interval) => setInterval(task, interval === 1000 ? 2 ** 30 : interval);
}

/**
 * A page with the built widget, on its own server and in its own browser profile, until the test ends. It has the
 * real packs with `models: true`, small and quick ones with `'tiny'`, and otherwise none. An uncaught error in the page fails the test.
 */
export async function startShop({
  models = false,
  attributes = LANGUAGES,
  transport = {},
  lang = 'en',
  head = '',
  words,
  headers,
  device,
} = {}) {
  const settings = Object.entries(transport).map(([name, value]) => `${name}="${value}"`);
  const script = join(DIST, 'web');
  const packs = models === 'tiny' ? TINY_MODELS : DEMO_MODELS;
  const mounts = { '/sotto/': script, '/other/': script, ...(models && { '/sotto/models/': packs }) };
  const server = await startStaticServer(mounts, { headers });
  for (const [path, folder] of [
    [/^\/(help)?$/, 'sotto'],
    [/^\/other-shop$/, 'other'],
  ]) {
    server.fault(path, () => ({
      status: 200,
      headers: { 'content-type': 'text/html; charset=utf-8' },
      body: `<!doctype html><html lang="${lang}"><meta name="viewport" content="width=device-width">${head}
        <script type="module" src="/${folder}/sotto.js"></script><sotto-chat ${attributes} ${settings.join(' ')}>
        ${words ? `<script type="application/json">${JSON.stringify(words)}</script>` : ''}</sotto-chat>`,
    }));
  }

  const context = await browser.newContext(device);
  const logged = [];
  const uncaught = [];
  context.on('console', (message) => logged.push(message));
  context.on('weberror', (event) => uncaught.push(event.error()));
  await context.addInitScript(recordEvents);
  await context.addInitScript(waitForTheModel);
  onTestFinished(async () => {
    await context.close();
    await server.close();
    expect(uncaught).toEqual([]);
  });

  return {
    server,
    context,
    console: () => logged.map((message) => message.text()).join('\n'),
    /** Without the browser's own lines on failed requests, which quote their addresses and which no script can read. */
    written: () => logged.flatMap((message) => (message.args().length > 0 ? message.text() : [])).join('\n'),
    async visit(path = '/') {
      const page = await context.newPage();
      await page.goto(server.url + path);
      return {
        page,
        shopper: shopperOf(page),
        events: async (kind = /message|translation/) =>
          (await page.evaluate(() => window.events)).filter(({ type }) => kind.test(type)),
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
