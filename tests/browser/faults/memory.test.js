// Memory stays flat, however long a page lives.
import { expect, test } from 'vitest';
import { eventually } from '../widget-driver.js';
import { startShop } from '../widget-shop.js';
import { measure } from './gauges.js';
import { LONG, report } from './runs.js';

const [MESSAGES, ROUNDS, WARM_UP] = LONG ? [10_000, 200, 400] : [10, 3, 2];

/**
 * By how much each may grow, in a run of any length. The heaps also hold code, which grows as it is optimised. One node
 * left for each message is too much even in the quick form. Only the long form warms up enough for the memory's size to
 * have settled.
 */
const SLACK = {
  ...(LONG && { memoryBytes: 0 }),
  allocatedBytes: 65_536,
  pageHeap: 1e6,
  workerHeap: 1e6,
  nodes: 9,
  listeners: 5,
};

async function expectFlat(name, page, before) {
  let after;
  await eventually(async () => {
    after = await measure(page);
    return Object.keys(SLACK).flatMap((key) =>
      after[key] - before[key] <= SLACK[key] ? [] : [key, before[key], after[key]],
    );
  }).toEqual([]);
  report(name, { before, after });
}

/** Runs in the page: the shopper types, the shop answers, and each waits for the last translation. */
async function converse(count) {
  const chat = document.querySelector('sotto-chat');
  const box = chat.shadowRoot.querySelector('[part=input]');
  for (let index = 0; index < count; index += 2) {
    // No two are the same, and all are of one length.
    const number = (window.number = (window.number ?? 10_000) + 1);
    const sent = new Promise((resolve) => chat.addEventListener('sotto-message', resolve, { once: true }));
    await chat.receive({ text: `Thank you for order ${number}.` });
    box.value = `Wo ist Paket ${number}?`;
    box.dispatchEvent(new Event('input'));
    box.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
    if (!(await sent).detail.translation) throw new Error(`Message ${number} was not translated`);
    window.events.length = 0;
  }
}

/** Runs in the page: stores 250 copies of the first two messages, which is quicker than having them translated. */
async function fillScreen() {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await result(indexedDB.open('sotto:/sotto/'));
  const store = database.transaction('messages', 'readwrite').objectStore('messages');
  const pair = await result(store.getAll(null, 2));
  for (const message of pair) delete message.order;
  for (let index = 0; index < 250; index++) store.add({ ...pair[index % 2], id: `copy ${index}` });
  database.close();
  document.dispatchEvent(new Event('visibilitychange'));
}

test(`${MESSAGES} messages through one page`, async () => {
  const { page, shopper, call } = await (await startShop({ models: 'tiny' })).visit();
  const talk = async (count) => {
    await page.evaluate(converse, count);
    // What a screen reader is told stays in the page for a while.
    await page.locator('.spoken[aria-live] p').first().waitFor({ state: 'detached' });
  };
  await shopper.open();
  await talk(WARM_UP);
  await page.evaluate(fillScreen);
  await eventually(() => page.locator('article').count()).toBe(200);
  await talk(2);
  const before = await measure(page);
  await talk(MESSAGES);
  await expectFlat('Messages', page, before);

  const { messages } = await call('export');
  expect(messages.filter(({ translation }) => translation)).toHaveLength(WARM_UP + 252 + MESSAGES);
  await page.getByText('Frühere Nachrichten anzeigen').click();
  await eventually(() => page.locator('[part=original]').allTextContents()).toEqual(
    messages.slice(-250).map(({ original }) => original.text),
  );
});

/** Runs in the page, as a single-page app that mounts the chat anew with other settings. */
async function replaceElement(rounds) {
  for (let round = 0; round < rounds; round++) {
    const old = document.querySelector('sotto-chat');
    const chat = old.cloneNode();
    chat.setAttribute('glossary', `data:text/csv,en,de%0Acoat,Mantel${(window.number = (window.number ?? 1000) + 1)}`);
    old.replaceWith(chat);
    await chat.open();
    const sent = new Promise((resolve) => chat.addEventListener('sotto-message', resolve, { once: true }));
    await chat.send('Danke');
    await sent;
    await chat.clear();
    window.events.length = 0;
  }
}

test(`${ROUNDS} elements, each in place of the last`, async () => {
  const { page } = await (await startShop({ models: 'tiny' })).visit();
  await page.evaluate(replaceElement, LONG ? 20 : 1);
  const before = await measure(page);
  await page.evaluate(replaceElement, ROUNDS);
  await expectFlat('Elements', page, before);
});

/** Runs in the page. A `plain` instance has a worker of its own, and the other shares one that stays. */
async function createAndDestroy([{ Conversation }, rounds]) {
  const options = { languages: { customer: 'de', agent: 'en' } };
  window.kept ??= await Conversation.create(options);
  for (let round = 0; round < rounds; round++) {
    for (const own of [{ glossary: [{ en: 'ticket', de: 'Karte' }] }, { simd: 'plain' }]) {
      const chat = await Conversation.create({ ...options, ...own });
      await chat.translate({ sender: 'agent', text: 'I would like a ticket, please.' });
      chat.destroy();
    }
  }
}

test(`${ROUNDS} rounds of create and destroy`, async () => {
  const { page } = await (await startShop({ models: 'tiny' })).visit();
  const library = await page.evaluateHandle("import('/sotto/index.js').then((sotto) => ({ ...sotto }))");
  const run = async (rounds) => {
    await page.evaluate(createAndDestroy, [library, rounds]);
    await eventually(() => page.workers().length).toBe(1);
  };
  await run(LONG ? 20 : 1);
  const before = await measure(page);
  await run(ROUNDS);
  await expectFlat('Instances', page, before);
});
