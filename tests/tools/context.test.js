// The starter pack in a conversation, through the command and the library.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Conversation, Translator } from '../../dist/node/index.js';
import { DEMO_MODELS, TINY_MODELS } from '../support/paths.js';
import { fromJsonl, runSotto, sotto, toJsonl } from '../support/sotto-command.js';

const LANGUAGES = { customer: 'de', agent: 'en' };
const MESSAGES = [
  { sender: 'customer', text: 'Kannst du mir helfen? Der Rucksack ist kaputt.' },
  { sender: 'agent', text: 'You can send it back.' },
  { sender: 'customer', text: 'Super, danke.' },
  { sender: 'agent', text: 'Do you have any other questions?' },
];
const rowsOf = (conversation) =>
  MESSAGES.map(({ sender, text }) => ({
    conversation,
    source_lang: LANGUAGES[sender],
    target_lang: sender === 'agent' ? 'de' : 'en',
    source: text,
  }));

const run = async (args, rows, models = DEMO_MODELS) =>
  fromJsonl(await sotto([...args, '--jsonl', '--models', models], { input: toJsonl(rows) }));
const translations = async (args, rows) => (await run(['translate', ...args], rows)).map((row) => row.translation);

async function open(options) {
  const chat = await Conversation.create({ languages: LANGUAGES, models: DEMO_MODELS, ...options });
  onTestFinished(() => chat.destroy());
  return chat;
}

test('the command and the library follow a conversation alike, and a restored one goes on as it was', async () => {
  const both = await translations([], [...rowsOf(1), ...rowsOf(2)]);
  const texts = both.slice(0, 4);
  expect(texts[1]).toMatch(/^Du kannst ihn /);
  expect(texts[3]).toMatch(/^Hast du /);
  expect(both.slice(4)).toEqual(texts);

  const chat = await open();
  const results = await Promise.all(MESSAGES.map((message) => chat.translate(message)));
  expect(results.map(({ text }) => text)).toEqual(texts);
  const history = MESSAGES.slice(0, 3).map((message, index) => ({ ...message, translation: texts[index] }));
  expect(await (await open({ history })).translate(MESSAGES[3])).toEqual(results[3]);
  expect((await chat.translate(MESSAGES[3], { history: [] })).text).toMatch(/^Haben Sie /);
  await expect(open({ history: [{ sender: 'agent' }] })).rejects.toThrow('history[0].text must be a string');
});

test('--no-context gives what rows give that stand alone, and a formality can be asked for', async () => {
  const alone = await translations([], rowsOf(undefined));
  expect(alone[3]).toMatch(/^Haben Sie /);
  expect(await translations(['--no-context'], rowsOf(1))).toEqual(alone);
  expect((await translations(['--formality', 'formal'], rowsOf(1)))[1]).toMatch(/^Sie können ihn /);

  const pair = { sourceLanguage: 'en', targetLanguage: 'de', models: DEMO_MODELS };
  const translator = await Translator.create({ ...pair, formality: 'informal' });
  onTestFinished(() => translator.destroy());
  expect(await translator.translate(MESSAGES[3].text)).toMatch(/^Hast du /);
});

test('prepare shows the context that the pack names, and no other', async () => {
  const rows = rowsOf('a').slice(0, 2);
  rows[1] = { ...rows[1], category: ['Bags', 'Backpacks'], reference: 'Du kannst ihn zurückschicken.' };
  const [, { inputs }] = await run(['prepare'], rows);
  expect(inputs).toEqual([
    {
      text: `You can send it back.</s><informal><category> Backpacks, Bags<turn> ${MESSAGES[0].text}`,
      ids: expect.any(Array),
      labels: expect.any(Array),
    },
  ]);
  const { context } = JSON.parse(readFileSync(join(DEMO_MODELS, 'starter/manifest.json')));
  expect(inputs[0].ids).toEqual(expect.arrayContaining([context.turn, context.category, context.informal]));
  const [, untrained] = await run(['prepare'], rows, TINY_MODELS);
  expect(untrained.inputs[0].text).toBe('translate English to German: You can send it back.</s>');
});

test('a conversation goes on across batches of lines, and a bad row is named by its line', async () => {
  const filler = { ...rowsOf('a')[2], source: 'Ok.' };
  const rows = [...Array(510).fill(filler), ...rowsOf('a'), { ...filler, window: -1 }];
  const { stdout, stderr } = await runSotto(['prepare', '--models', DEMO_MODELS], { input: toJsonl(rows) });
  expect(fromJsonl(stdout)[513].inputs[0].text).toContain('<informal><turn> Super, danke.<turn>');
  expect(stderr).toContain('line 515: "window" must be a whole number');
});

test("a database's objects name conversations as texts do", async () => {
  const rows = (name) => [1, 1, 2].map((id) => rowsOf(name(id))[0]);
  const inputs = async (name) => (await run(['prepare'], rows(name))).map((row) => row.inputs);
  expect(await inputs((id) => ({ $oid: id }))).toEqual(await inputs(String));
});
