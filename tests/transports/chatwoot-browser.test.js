// What only a browser's own network stack does to the Chatwoot transport.
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/chromium.js';
import { startHttpsProxy } from '../support/https-proxy.js';
import { startChatwoot } from '../support/stand-in-chatwoot.js';

const PHOTO_BYTES = 300_000;

let browser, script;
beforeAll(async () => {
  const entry = fileURLToPath(new URL('../../web/src/transports/chatwoot/chatwoot.ts', import.meta.url));
  script = buildSync({ entryPoints: [entry], bundle: true, globalName: 'sotto', write: false }).outputFiles[0].text;
  browser = await launchChromium({ args: ['--ignore-certificate-errors'] });
});
afterAll(() => browser.close());

/** Runs in the page. `window.send` gives 'sent', or the code of the error. */
function startTransport([settings, photoBytes]) {
  const state = new Map();
  const transport = window.sotto.createChatwoot(settings, {
    state: { get: async (key) => state.get(key), set: async (key, value) => void state.set(key, value) },
    context: () => ({ languages: { customer: 'de', agent: 'en' } }),
    notify() {},
  });
  const photo = new File([new Uint8Array(photoBytes)], 'Riß.png', { type: 'image/png' });
  window.send = (text, withPhoto) =>
    transport.send({ id: text, text, translation: null, untranslated: false, photos: withPhoto ? [photo] : [] }).then(
      () => 'sent',
      (error) => error.code,
    );
}

async function startShop(proxyOptions) {
  const chatwoot = await startChatwoot();
  const proxy = await startHttpsProxy(chatwoot.url, proxyOptions);
  const page = await browser.newPage();
  onTestFinished(async () => {
    await page.close();
    await proxy.close();
    await chatwoot.close();
  });
  const logged = [];
  page.on('console', (message) => logged.push(`${message.text()} ${message.location().url}`));
  // The page has the stand-in's origin, which is another than the proxy's.
  await page.goto(`${chatwoot.url}/public/api/v1/inboxes/${chatwoot.inbox.identifier}`);
  await page.evaluate(`${script}; window.sotto = sotto`);
  await page.evaluate(startTransport, [{ ...chatwoot.settings, 'chatwoot-url': proxy.url }, PHOTO_BYTES]);
  const send = (...message) => page.evaluate((all) => window.send(...all), message);
  return { chatwoot, proxy, send, logged };
}

test('over HTTP/2, a message is not doubled when its connection ends without a byte of the answer', async () => {
  const { chatwoot, proxy, send } = await startShop();
  for (const message of [['Größe'], ['Riss', true]]) {
    let losses = 1;
    proxy.losesAnswer = ({ method, path }) => method === 'POST' && path.endsWith('/messages') && losses-- > 0;
    expect([await send(...message), await send(...message)]).toEqual(['unreachable', 'sent']);
  }
  expect(await send('Danke')).toBe('sent');
  expect(chatwoot.agent.received()).toEqual(['Größe', 'Riss', 'Danke']);
  const files = [...chatwoot.desk.files.values()];
  expect(files.map(({ name, bytes }) => [name, bytes.length])).toEqual([['Riß.png', PHOTO_BYTES]]);
});

test('over HTTP/1.1, which takes no stream, messages pass at once and the console gets no token', async () => {
  const { chatwoot, send, logged } = await startShop({ http2: false });
  expect([await send('Größe'), await send('Riss', true)]).toEqual(['sent', 'sent']);
  expect([chatwoot.agent.received(), chatwoot.desk.contacts.length]).toEqual([['Größe', 'Riss'], 1]);
  for (const secret of chatwoot.secrets()) expect(logged.join()).not.toContain(secret);
});
