import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packNames, readJson, snapshot, temporaryFolder } from '../support/folders.js';
import { runSotto } from '../support/sotto-command.js';
import { firefoxFiles, gzip } from '../support/stand-in-registry.js';

const renamed = (files, rename) => Object.fromEntries(Object.entries(files).map(([name, b]) => [rename(name), b]));
const gzipped = (files) => Object.fromEntries(Object.entries(files).map(([name, b]) => [`${name}.gz`, gzip(b)]));
const [FR_EN, DE_EN] = ['fr-en', 'de-en'].map(firefoxFiles);
// With one vocabulary for both directions, as Mozilla's older models have.
const EN_FR = { ...firefoxFiles('en-fr'), 'vocab.enfr.spm': FR_EN['vocab.fren.spm'] };

/** Adds a folder named "mine" that holds the files. */
async function add(files, ...options) {
  const [folder, models] = [join(temporaryFolder(), 'mine'), temporaryFolder()];
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  const result = await runSotto(['add', folder, '--models', models, ...options]);
  return { ...result, models, manifest: (name = 'mine') => readJson(models, name, 'manifest.json') };
}

test('gzipped files give the same pack as plain ones, and so do both together', async () => {
  const plain = (await add(DE_EN)).manifest();
  expect(plain).toMatchObject({ licence: 'MPL-2.0', directions: [{ from: 'de', to: 'en' }] });
  expect(plain.tensors.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['decoder.vocabulary', 'shortlist.tokens']),
  );
  expect((await add(gzipped(DE_EN))).manifest()).toEqual(plain);
  expect((await add({ ...DE_EN, ...gzipped(DE_EN) })).manifest()).toEqual(plain);
});

test('each direction in a folder becomes the pack that it would be alone', async () => {
  const alone = [(await add(EN_FR)).manifest().shards, (await add(FR_EN)).manifest().shards];
  const oneVocabulary = { ...FR_EN, ...EN_FR };
  delete oneVocabulary['vocab.enfr.spm'];
  const inFolders = { ...renamed(FR_EN, (name) => `in/${name}`), ...renamed(EN_FR, (name) => `out/${name}`) };
  for (const files of [gzipped({ ...FR_EN, ...EN_FR }), oneVocabulary, inFolders]) {
    const { models, manifest } = await add(files);
    expect(packNames(models)).toEqual(['mine-en-fr', 'mine-fr-en']);
    expect(packNames(models).map((name) => manifest(name).shards)).toEqual(alone);
  }
});

test('the direction comes from the name or the options, and the licence from a card', async () => {
  const chinese = await add(renamed(FR_EN, (name) => name.replace('fren', 'zh_hanten')));
  expect(chinese.manifest().directions).toEqual([{ from: 'zh-Hant', to: 'en' }]);
  const own = { ...renamed(FR_EN, (name) => name.replace('fren', 'student')), 'README.md': '---\nlicense: mit\n---\n' };
  expect((await add(own)).stderr).toMatch(/model\.student\.intgemm\.alphas\.bin: .*give --from and --to/);
  const named = await add(own, '--from', 'fr', '--to', 'en');
  expect(named.manifest()).toMatchObject({ licence: 'mit', directions: [{ from: 'fr', to: 'en' }] });
});

test.each([
  ['two vocabularies', { ...FR_EN, 'vocab.fren.old.spm': '' }, [], /both vocab\.fren\.old\.spm and vocab\.fren\.spm/],
  ['two models of a direction', { ...FR_EN, 'model.fren.old.bin': '' }, [], /model\.fren\.old\.bin does not name/],
  ['a direction for two models', { ...FR_EN, ...EN_FR }, ['--from', 'fr', '--to', 'en'], /need one model/],
  [
    "another pair's vocabulary",
    { ...FR_EN, 'model.ensv.bin': EN_FR['model.enfr.intgemm.alphas.bin'] },
    [],
    /ensv\.bin: the vocabulary is missing/,
  ],
])('refuses %s', async (_, files, options, message) => {
  const { stderr, models } = await add(files, ...options);
  expect(stderr).toMatch(message);
  expect(snapshot(models)).toEqual({});
});
