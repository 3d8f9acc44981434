import { execFileSync } from 'node:child_process';
import { setFlagsFromString } from 'node:v8';
import { expect, test } from 'vitest';
import { Conversation } from '../../dist/node/index.js';
import { readJson } from '../support/folders.js';
import { PUBLISHED_MODELS, FIXTURES, ROOT, TINY_MODELS } from '../support/paths.js';

const isNode20 = process.versions.node.startsWith('20.');
// Node 20's baseline compiler gets the relaxed dot product wrong.
if (isNode20) setFlagsFromString('--experimental-wasm-relaxed-simd --no-liftoff');

async function translateAll(simd) {
  const chat = await Conversation.create({
    languages: { customer: 'de', agent: 'en' },
    models: PUBLISHED_MODELS,
    simd,
  });
  const results = [];
  for (const { from, source } of readJson(FIXTURES, 'tiny-t5/expected.json').cases) {
    results.push(await chat.translate({ sender: from === 'en' ? 'agent' : 'customer', text: source }));
  }
  const info = await chat.inspect();
  chat.destroy();
  return { ...info, results };
}

test('the relaxed and the plain build agree on t5-small and flan-t5-small, to the last bit of confidence', async () => {
  const relaxed = await translateAll('auto');
  const plain = await translateAll('plain');
  expect([relaxed.simd, plain.simd]).toEqual(['relaxed', 'plain']);
  expect(relaxed.packs.sort()).toEqual(['flan-t5-small', 't5-small']);
  expect(relaxed.results[0].text).toMatch(/^Hallo, wie kann ich (Ihnen|dir) helfen\?$/);
  expect(plain.results).toEqual(relaxed.results);
});

test.runIf(isNode20)('a runtime that miscompiles relaxed SIMD still translates correctly', () => {
  const program = `import { Translator } from 'sotto-chat';
    const translator = await Translator.create({ sourceLanguage: 'en', targetLanguage: 'de', models: process.argv[1] });
    console.log(await translator.translate('Hello, how can I help you?'));`;
  const args = ['--experimental-wasm-relaxed-simd', '--input-type=module', '--eval', program, TINY_MODELS];
  expect(execFileSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' })).toBe(
    'Hallo, wie kann ich Ihnen helfen?\n',
  );
});
