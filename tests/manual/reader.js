// A reader of the manual at their shell. They have the built package, whose starter pack is a tiny one.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll } from 'vitest';
import { temporaryFolder } from '../support/folders.js';
import { DIST, FIXTURES, ROOT } from '../support/paths.js';
import { which } from '../support/programs.js';
import { sotto, toJsonl } from '../support/sotto-command.js';
import { example } from './examples.js';

const installed = mkdtempSync(join(tmpdir(), 'sotto-manual-'));
const CLI = join(installed, 'dist/node/cli.js');
export const PYTHON = join(ROOT, '.toolchain/reference/bin/python');

const PROGRAMS = {
  // See sotto-command.js for the flag.
  node: `'${process.execPath}' --liftoff-only`,
  npx: '',
  sotto: `node '${CLI}'`,
  'sotto-tools': `'${PYTHON}' -m sotto_tools`,
  // Each target is too long for a test, so make only finds out what it would do.
  make: `'${which('make')}' --dry-run --directory '${ROOT}'`,
};

beforeAll(async () => {
  cpSync(join(DIST, 'node'), dirname(CLI), { recursive: true });
  for (const part of ['web', 'demo']) symlinkSync(join(DIST, part), join(installed, 'dist', part));
  for (const file of ['package.json', 'models/reranker.json']) cpSync(join(ROOT, file), join(installed, file));
  await sotto(['add', join(FIXTURES, 'tiny-t5'), '--name', 'starter', '--models', join(installed, 'models')]);
  mkdirSync(join(installed, 'bin'));
  for (const [name, command] of Object.entries(PROGRAMS)) {
    writeFileSync(join(installed, 'bin', name), `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
  }
});
afterAll(() => rmSync(installed, { recursive: true }));

const ROWS = [
  ['Thank you.', 'Danke.'],
  ['Where is my parcel?', 'Wo ist mein Paket?'],
  ['Hello, how can I help you?', 'Hallo, wie kann ich Ihnen helfen?'],
].map(([source, reference]) => ({ source_lang: 'en', target_lang: 'de', source, reference }));
const CATALOGUE = `Handle,Title,Body (HTML),Product Category
coat,Warm coat,<p>For cold days.</p><p>Pure wool.</p>,Clothing > Coats\n`;

/** The files that the manual's commands name. Where it shows one, that is the one. */
const FILES = {
  'chats.csv': example('chats'),
  'valid.csv': example('chats'),
  'held-out.csv': example('chats'),
  'terms.csv': example('glossary'),
  'rows.jsonl': toJsonl(ROWS),
  'A.jsonl': toJsonl(ROWS.map((row) => ({ ...row, translation: row.source }))),
  'B.jsonl': toJsonl(ROWS.map((row) => ({ ...row, translation: row.reference }))),
  'replies.txt': ROWS.map(({ source }) => `${source}\n`).join(''),
  'products_export.csv': CATALOGUE,
};

/** A folder with those files, until the test ends. `run(command)` resolves with its output, and rejects if it fails. */
export function openShell(variables = {}) {
  const cwd = temporaryFolder();
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text);
  cpSync(join(installed, 'models'), join(cwd, 'tuned/models'), { recursive: true });
  const env = {
    ...process.env,
    PATH: join(installed, 'bin') + delimiter + process.env.PATH,
    SOTTO: CLI,
    PYTHONPATH: join(ROOT, 'tools/tuning'),
    OMP_NUM_THREADS: '1',
    // No example may reach another host, or join the `make` that runs the tests.
    SOTTO_REGISTRY: 'no stand-in',
    HF_ENDPOINT: 'no stand-in',
    MAKEFLAGS: '',
    ...variables,
  };
  function run(command) {
    const done = promisify(execFile)('bash', ['-o', 'pipefail', '-c', command], { cwd, env });
    done.child.stdin.end();
    return done;
  }
  return { cwd, run };
}
