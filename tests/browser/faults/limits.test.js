// The widget's limits, just under and far over. Every page of these tests has a JavaScript heap of 256 MB at most.
import { expect, test } from 'vitest';
import { eventually } from '../widget-driver.js';
import { startShopWithDesk } from '../widget-own-transport.js';
import { LANGUAGES, SHARDS, startShop } from '../widget-shop.js';
import { historyOf, restore } from '../widget-stored.js';
import { inspectEngine, processorSeconds } from './gauges.js';
import { LONG, range, report } from './runs.js';

const ENGINE_MEMORY = 128 << 20;
const SECONDS = 30;

/** Only the long form holds an action to a time, which is the browser's processor time. */
async function capped(name, page, action) {
  const start = await processorSeconds(page);
  await action();
  const seconds = (await processorSeconds(page)) - start;
  const { memoryBytes } = await inspectEngine(page);
  report(`${name}: ${seconds.toFixed(1)} s, ${memoryBytes >> 20} MiB of WebAssembly`);
  expect(memoryBytes).toBeLessThanOrEqual(ENGINE_MEMORY);
  if (LONG) expect(seconds).toBeLessThan(SECONDS);
}

/** The text is made in the page, since it can be too long to pass. */
const add = (page, method, sentence, length) =>
  page.locator('sotto-chat').evaluate(
    (chat, [method, sentence, length]) => {
      const text = ''.padEnd(length, sentence);
      return chat[method](method === 'send' ? text : { text }).catch(({ code }) => code);
    },
    [method, sentence, length],
  );

test('a message has 20,000 characters, and a reply over the engine’s 100,000 is kept as it is', async () => {
  const { page, shopper, call } = await (await startShop({ models: 'tiny' })).visit();
  // The quick form fills the length with spaces, which cost the model nothing.
  const [german, english] = ['Die Jacke ist zu klein. ', 'You can return it. '].map((text) =>
    text.padEnd(LONG ? 0 : 5000),
  );
  const expectLast = (length, translated) =>
    eventually(async () => {
      const { original, translation } = (await call('export')).messages.at(-1);
      return [original.text.length, translation !== null, await shopper.messages.last().getAttribute('aria-busy')];
    }).toEqual([length, translated, 'false']);
  await shopper.open();
  for (const [method, sentence, length, translated] of [
    ['send', german, 20_000, true],
    ['receive', english, 100_000, true],
    ['receive', english, LONG ? 2_000_000 : 100_001, false],
    ['send', german, 23, true],
  ]) {
    await capped(`${method} ${length}`, page, async () => {
      await add(page, method, sentence, length);
      await expectLast(length, translated);
    });
  }
  await capped('send 100,000,000', page, async () => expect(await add(page, 'send', german, 1e8)).toBe('too-long'));
});

test('a message waits 10 seconds for the model', async () => {
  const shop = await startShop({ models: 'tiny' });
  shop.hold(SHARDS);
  await shop.context.clock.pauseAt(Date.now() + 3_600_000);
  const { page, events, call } = await shop.visit();
  await call('send', 'Hallo');
  await page.clock.runFor(9_900);
  // It reads the history after any write that those seconds began.
  await call('export');
  expect(await events()).toEqual([]);
  await page.clock.runFor(1_100);
  await eventually(events).toMatchObject([{ original: { text: 'Hallo' }, translation: null }]);
});

test('the latest 100 corrections are used again, however long the history', async () => {
  const { page, events, call } = await (await startShop({ models: 'tiny' })).visit();
  const sample = historyOf(LONG ? 20_000 : 200);
  const corrected = sample.stores.messages.records.slice(0, 100).map(({ value }, index) => {
    const words = { text: index ? `Frage ${index}` : 'Die Jacke ist zu klein.', translation: 'My anorak pinches.' };
    return Object.assign(value, words, { sender: 'customer', corrected: true }).id;
  });
  sample.stores.notes.records.push({ key: 'corrected', value: corrected });
  await page.evaluate(restore, sample);
  await capped('The oldest correction', page, async () => {
    await call('send', 'Die Jacke ist zu klein.');
    await eventually(events).toMatchObject([{ translation: { text: 'My anorak pinches.' } }]);
  });
});

test('a new language reaches the replies among the last ten messages', async () => {
  const { call } = await (await startShop({ models: 'tiny' })).visit();
  const languages = async () => (await call('export')).messages.map(({ translation }) => translation?.language);
  await call('setLanguage', 'en');
  for (const index of range(11)) await call('receive', { text: `Hello ${index}` });
  await eventually(languages).toEqual(Array(11).fill('en'));
  await call('setLanguage', 'de');
  await eventually(languages).toEqual(['en', ...Array(10).fill('de')]);
});

test('a product’s name of 200 characters is protected, and a page with megabytes of it still chats', async () => {
  const { desk, ...shop } = await startShopWithDesk({ attributes: `${LANGUAGES} history-days="1e9"` });
  const { page, call } = await shop.visit();
  const name = 'Roter Garten '.repeat(16).slice(0, 200);
  await call('setProduct', { name });
  await call('send', `Ich möchte ${name} bestellen.`);
  await eventually(() => desk.received).toMatchObject([{ translation: expect.stringContaining(name) }]);

  await call('setProduct', null);
  await page.evaluate(
    (length) => {
      const endless = ''.padEnd(length, 'Blaue Blume ');
      const product = { '@type': 'Product', name: 'Hut', brand: endless, category: endless, description: endless };
      const text = JSON.stringify(product);
      document.head.append(Object.assign(document.createElement('script'), { type: 'application/ld+json', text }));
    },
    LONG ? 5e6 : 1e5,
  );
  await capped('A huge product', page, async () => {
    await call('send', 'Vielen Dank!');
    await eventually(() => desk.received[1]).toMatchObject({
      untranslated: false,
      context: { product: { name: 'Hut' } },
    });
  });
});
