import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { readJson, temporaryFolder } from '../support/folders.js';
import { FIXTURES, ROOT } from '../support/paths.js';

const runIn = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd })).stdout;

test('npm runs the command in the checkout', async () => {
  const { version } = readJson(ROOT, 'package.json');
  expect(await runIn(ROOT, 'npm', 'exec', '--no', '--', 'sotto', '--version')).toBe(`${version}\n`);
});

test('the tarball installs with no network, and its command, library and types work', async () => {
  const folder = temporaryFolder();
  const [{ filename }] = JSON.parse(await runIn(ROOT, 'npm', 'pack', '--json', '--pack-destination', folder));
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  await runIn(folder, 'npm', 'install', '--offline', '--no-audit', `./${filename}`);

  const command = join(folder, 'node_modules/.bin/sotto');
  expect(await runIn(folder, command, 'translate', '--from', 'de', '--to', 'en', 'Vielen Dank!')).toMatch(/^Thank/);
  expect(await runIn(folder, command, 'add', join(FIXTURES, 'tiny-t5'))).toContain('sotto-models');
  await runIn(folder, command, 'init', 'site', '--demo');
  expect(readJson(folder, 'site/sotto/models/index.json').packs.map(({ name }) => name)).toEqual([
    'starter',
    'tiny-t5',
  ]);
  const licences = readFileSync(join(folder, 'site/sotto/licences.txt'), 'utf8');
  for (const name of ['SentencePiece', 'PCRE2', 'Highway', 'lit-html', 'papaparse', 'eld'])
    expect(licences).toContain(name);

  const program = `import { Translator } from 'sotto-chat';
    const translator = await Translator.create({ sourceLanguage: 'en', targetLanguage: 'de' });
    console.log((await translator.translate('Hello, how can I help you?')).trim());`;
  for (const file of ['program.js', 'program.ts']) writeFileSync(join(folder, file), program);
  expect(await runIn(folder, process.execPath, 'program.js')).toBe('Hallo, wie kann ich Ihnen helfen?\n');
  const tsc = join(ROOT, 'node_modules/.bin/tsc');
  expect(await runIn(folder, tsc, ...'--noEmit --strict --module nodenext program.ts'.split(' '))).toBe('');
});
