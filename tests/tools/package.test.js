import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readJson, temporaryFolder } from '../support/folders.js';
import { FIXTURES, ROOT } from '../support/paths.js';
import { runnerWith } from '../support/programs.js';

test('npm runs the command in the checkout', async () => {
  const { version } = readJson(ROOT, 'package.json');
  expect(await runnerWith()(ROOT, 'npm', 'exec', '--no', '--', 'sotto', '--version')).toBe(`${version}\n`);
});

test('the tarball installs with only Node and no network, and its command, library and types work', async () => {
  const folder = temporaryFolder();
  const runIn = runnerWith(['node', 'npm']);
  const filename = (await runnerWith()(ROOT, process.execPath, 'tools/bundle/pack.js', folder)).trim();
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  await runIn(folder, 'npm', 'install', '--offline', '--no-audit', `./${filename}`);
  expect(readJson(folder, 'node_modules/sotto-chat/package.json')).not.toHaveProperty('scripts');

  const command = join(folder, 'node_modules/.bin/sotto');
  expect(await runIn(folder, command, 'translate', '--from', 'de', '--to', 'en', 'Vielen Dank!')).toMatch(/^Thank/);
  expect(await runIn(folder, command, 'add', join(FIXTURES, 'tiny-t5'))).toContain('sotto-models');
  // An earlier version's starter pack must not reach the site.
  const copied = join(folder, 'sotto-models/starter/manifest.json');
  writeFileSync(copied, JSON.stringify({ ...readJson(copied), licence: 'Earlier' }));
  await runIn(folder, command, 'init', 'site', '--demo');
  expect(readJson(folder, 'site/sotto/models/starter/manifest.json')).toEqual(
    readJson(ROOT, 'models/starter/manifest.json'),
  );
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
  writeFileSync(join(folder, 'program.js'), program);
  const typed = `import { install } from 'sotto-chat/polyfill';
    import type { ChatElement } from 'sotto-chat/widget';
    install({ assets: '/sotto/' });
    export const chat: ChatElement = document.createElement('sotto-chat');`;
  writeFileSync(join(folder, 'program.ts'), program + typed);
  expect(await runIn(folder, process.execPath, 'program.js')).toBe('Hallo, wie kann ich Ihnen helfen?\n');
  const tsc = join(ROOT, 'node_modules/.bin/tsc');
  expect(await runIn(folder, tsc, ...'--noEmit --strict --module nodenext program.ts'.split(' '))).toBe('');
});
