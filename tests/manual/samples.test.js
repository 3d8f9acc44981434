// The files and the output that the manual shows. The tiny pack's words are not the starter's, so most compare by shape.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readGlossary } from '../../dist/web/glossary-reader.js';
import { agentText } from '../../web/src/transports/agent-text.ts';
import { readJson } from '../support/folders.js';
import { DEMO_MODELS } from '../support/paths.js';
import { fromJsonl, sotto, toJsonl } from '../support/sotto-command.js';
import { example } from './examples.js';
import { openShell } from './reader.js';
import { startShopWithCdn } from './shop-with-cdn.js';

const lines = (kind) => example(kind).trimEnd().split('\n');
const failureOf = (command) =>
  command.then(
    () => expect.fail('The command succeeded'),
    ({ stdout, stderr }) => stdout + stderr,
  );

test('each shape of a glossary in JSON says the same', () => {
  for (const line of lines('glossary shapes')) {
    const { languages, rows, names } = readGlossary(Buffer.from(line), {});
    const terms = rows.map((row) => Object.fromEntries(row.map((term, index) => [languages[index], term])));
    expect({ terms, names }, line).toEqual({ terms: [{ en: 'parcel', de: 'Paket' }], names: ['Acme'] });
  }
});

test("a glossary's error", async () => {
  const { cwd, run } = openShell();
  writeFileSync(join(cwd, 'terms.csv'), `en,de\nparcel,Paket\n${'box,Karton\n'.repeat(6)}parcel,Päckchen\n`);
  const output = await failureOf(run('sotto translate --from en --to de --glossary terms.csv Hello'));
  expect(output).toContain(example('glossary error'));
});

test('a memory gives its reply, with another code and in the form of address that is asked for', async () => {
  const { cwd, run } = openShell();
  writeFileSync(join(cwd, 'memory.csv'), example('memory'));
  const [, formal, informal] = lines('memory').map((line) => line.replaceAll('12345', '678').split(','));
  const rows = Object.entries({ formal, informal }).map(([formality, [source]]) => ({ source, formality }));
  writeFileSync(join(cwd, 'rows.jsonl'), toJsonl(rows));
  const { stdout } = await run('sotto translate --from en --to de --memory memory.csv --jsonl < rows.jsonl');
  expect(fromJsonl(stdout).map(({ translation }) => translation)).toEqual([formal[1], informal[1]]);
});

test('contrastive cases are judged', async () => {
  const { cwd, run } = openShell();
  const translation = 'Sie können ihn zurückgeben.';
  const rows = fromJsonl(example('contrastive cases')).map((row) => ({ ...row, translation, reference: translation }));
  writeFileSync(join(cwd, 'A.jsonl'), toJsonl(rows));
  await run('sotto-tools evaluate A.jsonl --out report');
  expect(readJson(cwd, 'report/report.json').contrastive).toMatchObject([{ accuracy: { systems: [{ score: 100 }] } }]);
});

test("a product's row", async () => {
  const { stdout } = await openShell().run('sotto catalogue products_export.csv');
  expect(JSON.parse(stdout)).toEqual(JSON.parse(example('product row')));
});

test('what the starter pack is shown', async () => {
  const turns = ['Die Jacke ist zu klein.', 'Ok, danke dir.'].map((text) => ({ language: 'de', text }));
  const input = toJsonl([{ source: 'You can return it.', category: 'Clothing > Jackets', turns }]);
  const { inputs } = JSON.parse(await sotto(['prepare', '--from=en', '--to=de', '--models', DEMO_MODELS], { input }));
  expect(inputs.map(({ text }) => text)).toEqual(lines('model input'));
});

test('an explanation', async () => {
  const [sentence] = lines('explanation');
  const { stderr } = await openShell().run(`sotto translate --from de --to en --explain '${sentence}'`);
  const shape = /^.+\n +origin +round +score +model .*\n>( +\w+){2}( +-?\d+\.\d\d)+ +\S.*\n(.+\n)+/;
  for (const text of [stderr, example('explanation')]) expect(text).toMatch(shape);
});

test("a site's fault", async () => {
  const shell = openShell();
  const { cdn, locally } = await startShopWithCdn(shell);
  cdn.fault(/worker\.js$/, ({ headers }) => ({ headers: { ...headers, 'content-type': 'text/plain' } }));
  const output = await failureOf(shell.run(locally('sotto check https://cdn.example/sotto/')));
  expect(output).toContain(locally(example('fault of a site')));
});

test('the headers file lets another origin load the folder', async () => {
  const shell = openShell();
  const { cdn, locally } = await startShopWithCdn(shell, {});
  for (const [path, ...fields] of example('headers file')
    .split(/\n(?=\/)/)
    .map((rule) => rule.trim().split(/\n +/))) {
    const added = Object.fromEntries(
      fields.map((field) => field.split(': ')).map(([name, value]) => [name.toLowerCase(), value]),
    );
    cdn.fault(new RegExp(`^${path.replace('*', '')}`), ({ headers }) => ({ headers: { ...headers, ...added } }));
  }
  await shell.run(locally('sotto check https://cdn.example/sotto/ --page https://shop.example/jacket'));
});

test('a message as an agent reads it', () => {
  const [translation, , quoted] = lines('message to an agent');
  expect(`${agentText({ text: quoted.slice(2), translation }, {})}\n`).toBe(example('message to an agent'));
});

test('a models folder', () => {
  const [, index, , manifest, shard] = lines('models folder').map((line) => line.trim().split(' ')[0]);
  expect(readdirSync(DEMO_MODELS)).toContain(index);
  const hashed = new RegExp(`^${shard.replace(/^\w+…\w+/, '[\\da-f]+')}$`);
  expect(readdirSync(join(DEMO_MODELS, 'starter'))).toEqual(
    expect.arrayContaining([manifest, expect.stringMatching(hashed)]),
  );
});
