// A bot's reply, translated while it streams. widget-llama.verify.js does this with a real language model.
import { EventEmitter, on } from 'node:events';
import { basename } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { transportOf } from '../support/bundle.js';
import { startBot } from '../support/stand-in-bot.js';
import { eventually } from './widget-driver.js';
import { LANGUAGES, startShop } from './widget-shop.js';

let bot;
beforeEach(async () => {
  bot = await startBot();
  return () => bot.close();
});

/** The bot's next reply is what the test writes. */
function dictate() {
  const pen = new EventEmitter();
  const pieces = on(pen, 'piece', { close: ['end'] });
  bot.answer = async function* () {
    for await (const [piece] of pieces) yield piece;
  };
  return {
    write: (piece) => pen.emit('piece', piece),
    end: () => pen.emit('end'),
    fail: () => pen.emit('error', new Error('cut')),
  };
}

test('each sentence is translated once it is complete, and stays as it was shown', async () => {
  const shop = await startShop({ models: 'tiny', transport: bot.settings, attributes: `${LANGUAGES} quality="fast"` });
  const { page, shopper, events } = await shop.visit();
  const reply = shopper.messages.nth(1);
  const shown = (part) => () => reply.locator(`[part=${part}]`).allTextContents();
  const pen = dictate();
  await shopper.open();
  await shopper.say('Wie viel kostet die Jacke?');
  await shopper.part('typing').waitFor();

  pen.write('It costs approx. 12.');
  await eventually(shopper.deliveries).toEqual(['Gesendet']);
  expect(await reply.count()).toBe(0);
  pen.write('50 euros. Delivery takes');
  await eventually(shown('original')).toEqual(['It costs approx. 12.50 euros. Delivery takes']);
  const [first] = await shown('translation')();
  const alone = await page.evaluate(`import('/sotto/sotto.js')
    .then(({ Translator }) => Translator.create({ sourceLanguage: 'en', targetLanguage: 'de', quality: 'fast' }))
    .then((translator) => translator.translate('It costs approx. 12.50 euros.'))`);
  expect(first).toBe(alone);
  expect(await reply.getAttribute('aria-busy')).toBe('true');

  pen.write(' two days.\n\nThank you.');
  pen.end();
  await eventually(() => reply.getAttribute('aria-busy')).toBe('false');
  const [whole] = await shown('translation')();
  expect([whole.slice(0, first.length), whole.slice(first.length)]).toEqual([
    first,
    expect.stringMatching(/^ \S.*\n\n\S/),
  ]);
  expect(await shopper.part('typing').count()).toBe(0);
  expect(bot.requests.map(({ messages }) => messages)).toEqual([
    [{ role: 'user', content: (await events())[0].translation.text }],
  ]);
  await page.reload();
  await eventually(shopper.bubbles).toEqual(['Wie viel kostet die Jacke?', whole]);
});

test('without a model the reply streams as it is, and one that breaks off or is left is asked for again', async () => {
  const { page, shopper } = await (await startShop({ transport: bot.settings })).visit();
  const broken = dictate();
  await shopper.open();
  await shopper.say('Hallo');
  broken.write('One mom');
  await eventually(shopper.bubbles).toEqual(['Hallo', 'One mom']);
  const left = dictate();
  broken.fail();
  left.write('Just a');
  await eventually(shopper.bubbles).toEqual(['Hallo', 'Just a']);
  bot.answer = () => 'Hello there.';
  await page.reload();
  await eventually(shopper.deliveries).toEqual(['Ohne Übersetzung gesendet']);
  expect(await shopper.bubbles()).toEqual(['Hallo', 'Hello there.']);
});

test('a wrong bot-url is named in the console, and no other transport’s code is loaded', async () => {
  const shop = await startShop({ transport: { 'bot-url': `${bot.settings['bot-url']}/mistyped` } });
  const { shopper } = await shop.visit();
  await shopper.open();
  await shopper.say('Hallo');
  await shopper.root.getByText('Der Shop ist gerade nicht erreichbar').waitFor();
  expect(shop.written()).toMatch(/Sotto: .*bot-url/);

  const scripts = shop.server.requests.filter(({ path }) => path.endsWith('.js'));
  const folders = scripts.flatMap(({ path }) => transportOf(basename(path)) ?? []);
  expect([...new Set(folders)]).toEqual(['bot']);
});
