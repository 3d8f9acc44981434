// The reranker on real weights. t5-small was never trained on context, so whatever follows it here is the reranker's.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Conversation } from '../../dist/node/index.js';
import { temporaryFolder } from '../support/folders.js';
import { DEMO_MODELS, PUBLISHED_MODELS, ROOT, TINY_MODELS } from '../support/paths.js';
import { AS_SHIPPED, fromJsonl, runSotto, sotto, toJsonl } from '../support/sotto-command.js';

const translate = async (models, rows, ...options) =>
  fromJsonl(
    await sotto(['translate', '--jsonl', '--models', models, ...options], {
      input: toJsonl(rows),
      launcher: AS_SHIPPED,
    }),
  );

/** The agent's `source`, after the customer typed `text`. */
const reply = (language, text, translation, source) => ({
  source_lang: 'en',
  target_lang: language,
  source,
  turns: [{ language, text, translation }],
});

async function open(options) {
  const chat = await Conversation.create({
    languages: { customer: 'de', agent: 'en' },
    models: TINY_MODELS,
    ...options,
  });
  onTestFinished(() => chat.destroy());
  return chat;
}

test('a model that knows no context follows the form of address, the antecedent and the term', async () => {
  const cases = [
    [reply('de', 'Kannst du mir helfen?', '', 'I will send you a new label.'), /\bdir\b/],
    [reply('de', 'Können Sie mir helfen?', '', 'I will send you a new label.'), /\bIhnen\b/],
    [reply('fr', "Tu peux m'aider ?", '', 'I know what you mean.'), /\btu veux\b/],
    [reply('de', 'Der Koffer ist kaputt.', '', 'We will replace it.'), /\bihn\b/],
    [reply('de', 'Die Tasche ist kaputt.', '', 'We will replace it.'), /\bsie\b/],
    [reply('de', 'Mein Account ist weg.', 'My account is gone.', 'I have found the account.'), /den Account/],
    [reply('de', 'Mein Konto ist weg.', 'My account is gone.', 'I have found the account.'), /das Konto/],
    [
      { ...reply('fr', 'La veste est là.', '', 'It is blue.'), candidates: ['Il est bleu.', 'Elle est bleue.'] },
      /^Elle/,
    ],
    [{ ...reply('fr', 'Le pull est là.', '', 'It is blue.'), candidates: ['Elle est bleue.', 'Il est bleu.'] }, /^Il/],
  ];
  const rows = await translate(
    PUBLISHED_MODELS,
    cases.map(([row]) => row),
    '--explain',
  );
  rows.forEach((row, index) => expect(row.translation).toMatch(cases[index][1]));
  expect(rows[4].explanation[0].reason).toContain('pronoun');
});

test('each setting explains its choice, and gives a row the same whatever stands beside it', async () => {
  const rows = ['Die Hose sitzt leider ziemlich locker.', 'Danke! Ich melde mich dann nochmal.'].map((source) => ({
    source_lang: 'de',
    target_lang: 'en',
    source,
  }));
  const sizes = [];
  for (const quality of ['fast', 'balanced', 'best']) {
    const [first, second, again] = await translate(DEMO_MODELS, [...rows, rows[0]], '--explain', '--quality', quality);
    expect(again).toEqual(first);
    expect(second.explanation.map(({ candidates }) => candidates[0].text).join(' ')).toBe(second.translation);
    const { candidates } = first.explanation[0];
    expect(candidates.map(({ chosen }) => chosen)).toEqual(candidates.map((_, index) => index === 0));
    expect(new Set(candidates.map(({ text }) => text)).size).toBe(candidates.length);
    sizes.push(candidates.length);
    if (quality !== 'best') continue;
    expect(candidates[0].features.reverse).toBeLessThan(0);
    expect(first.alternatives.length).toBeGreaterThan(0);
    expect(first.alternatives).not.toContain(first.translation);
  }
  expect(sizes[0]).toBe(1);
  expect(sizes[2]).toBeGreaterThan(sizes[1]);
});

test('confidence tells a plain sentence from one that the model cannot read', async () => {
  const rows = ['Ich habe mein Paket noch nicht erhalten.', 'Das ist mir Jacke wie Hose, Pustekuchen.'];
  const [plain, idiom] = await translate(
    DEMO_MODELS,
    rows.map((source) => ({ source })),
    '--from=de',
    '--to=en',
  );
  expect(plain.confidence).toBeGreaterThan(0.8);
  expect(idiom.confidence).toBeLessThan(plain.confidence - 0.2);
});

test('--memory takes a spreadsheet, --reranker other weights, and --explain prints a table', async () => {
  const folder = temporaryFolder();
  const [memory, weights] = [join(folder, 'replies.csv'), join(folder, 'weights.json')];
  writeFileSync(memory, 'Replies\r\n\r\nEnglish;German\r\n"Hi;\r\nbye.";"Servus;\r\npfiat di."\r\n');
  const text = ['translate', '--models', TINY_MODELS, '--from=en', '--to=de'];
  expect(await sotto([...text, '--memory', memory, 'Hi;\nbye.'])).toBe('Servus;\npfiat di.\n');

  const shipped = JSON.parse(readFileSync(join(ROOT, 'models/reranker.json')));
  const lengthy = async (length) => {
    writeFileSync(weights, JSON.stringify({ ...shipped, best: { screen: { length } } }));
    return runSotto([...text, '--samples=20', '--reranker', weights, '--explain', 'Is that okay for you?']);
  };
  const [long, short] = [await lengthy(1), await lengthy(-1)];
  expect(long.stdout.length).toBeGreaterThan(short.stdout.length);
  expect(long.stderr).toMatch(/origin +round +score +model[^]*\n> [^]*Confidence: 0\.\d\d\n$/);
  expect(await lengthy('much')).toMatchObject({ status: 1, stderr: expect.stringMatching(/weights.json: .*'length'/) });
});

test('a correction outlives the window, and a restored conversation has it too', async () => {
  const corrected = { sender: 'customer', text: 'Passt scho.', translation: 'That is fine.', corrected: true };
  const filler = Array(1000).fill({ sender: 'agent', text: 'Okay.', translation: 'Okay.' });
  const restored = await open({ history: [corrected, ...filler], memory: [{ en: 'See you.', de: 'Bis bald.' }] });
  expect(await restored.translate(corrected)).toMatchObject({ text: 'That is fine.', confidence: 1, tokens: 0 });
  for (let turn = 0; turn < 30; turn++) {
    expect((await restored.translate({ sender: 'agent', text: 'see you' })).text).toBe('Bis bald.');
  }
  expect((await restored.translate(corrected)).text).toBe('That is fine.');
  expect((await restored.translate(corrected, { context: false })).text).not.toBe('That is fine.');

  await expect(open({ memory: [{ en: 'a'.repeat(5001), de: 'b' }] })).rejects.toMatchObject({ code: 'invalid-memory' });
  await expect(open({ quality: 'good' })).rejects.toThrow('quality');
});
