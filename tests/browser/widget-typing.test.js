// A message is translated while it is typed.
import { expect, test } from 'vitest';
import { eventually } from './widget-driver.js';
import { startShopWithDesk } from './widget-own-transport.js';
import { LANGUAGES } from './widget-shop.js';

const QUESTION = 'Kann ich sie umtauschen?';

/** Runs in the page: lists the texts that the worker is given, each with the turns before it. */
function recordRequests() {
  const { postMessage } = Worker.prototype;
  window.requests = [];
  Worker.prototype.postMessage = function (request) {
    const { text, turns } = request.call?.message ?? {};
    if (text) window.requests.push([...turns.map((turn) => turn.text), text]);
    postMessage.call(this, request);
  };
  addEventListener('sotto-explanation', ({ type, detail }) => window.events.push({ type, text: detail.text }));
}

test('it is translated once, to the same words, and nothing learns of what is not sent', async () => {
  const { desk, ...shop } = await startShopWithDesk({ attributes: `${LANGUAGES} explain` });
  await shop.context.addInitScript(recordRequests);
  const { page, shopper, events, call } = await shop.visit();
  const requests = () => page.evaluate(() => window.requests);
  const type = async (text) => {
    await shopper.composer.fill(text);
    await eventually(async () => (await requests()).at(-1).at(-1)).toBe(text);
  };
  const reply = async (text) => {
    await call('receive', { text });
    await eventually(shopper.statuses).toEqual([]);
  };
  await shopper.open();
  await reply('Hello.');
  await type('Mein Passwort ist geheim');
  await type(QUESTION);
  await shopper.composer.press('Enter');
  await eventually(desk.texts).toEqual([QUESTION]);
  expect(await requests()).toEqual([['Hello.'], ['Hello.', 'Mein Passwort ist geheim'], ['Hello.', QUESTION]]);
  expect((await events(/explanation/)).map(({ text }) => text)).toEqual(['Hello.', QUESTION]);
  expect(JSON.stringify([await events(/./), await call('export'), desk.received])).not.toContain('geheim');

  // A reply or a setting that comes between the typing and Send counts.
  await type('Danke.');
  await reply('Yes.');
  await shopper.composer.press('Enter');
  await eventually(desk.texts).toHaveLength(2);
  expect((await requests()).at(-1)).toEqual(['Hello.', QUESTION, 'Yes.', 'Danke.']);
  await type('Die Jacke ist zu klein.');
  await page.locator('sotto-chat').evaluate((chat) => chat.setAttribute('glossary', 'data:,en,de%0Aanorak,Jacke'));
  await shopper.composer.press('Enter');
  await eventually(() => desk.received[2]?.translation ?? '').toMatch(/anorak/i);

  await page.locator('sotto-chat').evaluate((chat) => (chat.removeAttribute('glossary'), chat.clear()));
  await reply('Hello.');
  await call('send', QUESTION);
  await eventually(() => desk.received[3]?.translation).toBe(desk.received[0].translation);
});
