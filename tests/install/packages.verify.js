// Both packages as a user installs them. A git URL takes the checkout's last commit.
import { readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/folders.js';
import { CLI, ROOT } from '../support/paths.js';
import { runnerWith, which } from '../support/programs.js';

const SLOW = { timeout: 3_600_000 };
const TOOLCHAIN = join(ROOT, '.toolchain');
const GIT_URL = `git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`;

test('sotto-chat builds itself when it is installed from a git URL', SLOW, async () => {
  // This `make` lends the clone our compilers, which it would otherwise download.
  const bin = temporaryFolder();
  const make = `ln -sfn '${TOOLCHAIN}' .toolchain && exec '${which('make')}' -o "$(pwd -P)/.toolchain/compilers.done" "$@"`;
  writeFileSync(join(bin, 'make'), `#!/bin/sh\n${make}\n`, { mode: 0o755 });
  const project = temporaryFolder();
  writeFileSync(join(project, 'package.json'), '{}');
  await runnerWith(undefined, { PATH: bin + delimiter + process.env.PATH })(project, 'npm', 'install', GIT_URL);

  const sotto = (...args) => runnerWith(['node'])(project, 'node_modules/.bin/sotto', ...args);
  expect(await sotto('translate', '--from', 'de', '--to', 'en', 'Vielen Dank!')).toMatch(/^Thank/);
  await sotto('init', 'site', '--demo');
  expect(readdirSync(join(project, 'node_modules/sotto-chat/dist')).sort()).toEqual(['demo', 'node', 'types', 'web']);
});

test(
  'sotto-tools installs from a wheel and from a git URL, and finds the engine or says how to get it',
  SLOW,
  async () => {
    const folder = temporaryFolder();
    const run = runnerWith();
    await run(folder, join(TOOLCHAIN, 'env/bin/python'), '-m', 'venv', 'venv');
    const pip = (...args) => run(folder, 'venv/bin/pip', ...args);
    await pip('wheel', '--no-deps', join(ROOT, 'tools/tuning'));
    const [wheel] = readdirSync(folder).filter((file) => file.endsWith('.whl'));
    writeFileSync(join(folder, 'chats.csv'), 'German,English\nVielen Dank!,Thank you very much!\n');
    const sotto = join(temporaryFolder(), 'sotto');
    symlinkSync(CLI, sotto);
    const args = ['evaluate', 'starter', '--chats', join(folder, 'chats.csv'), '--out', join(folder, 'report')];
    const evaluate = (variables, cwd = folder, programs = ['node']) =>
      runnerWith(programs, variables)(cwd, join(folder, 'venv/bin/sotto-tools'), ...args);

    for (const source of [wheel, `${GIT_URL}#subdirectory=tools/tuning`]) {
      await pip('install', source);
      await expect(evaluate({ SOTTO: '' })).rejects.toThrow(/`sotto` command was not found.*npm install/);
      // It is named, or is that of the project, or is on PATH.
      for (const way of [[{ SOTTO: CLI }], [{ SOTTO: '' }, ROOT], [{ SOTTO: '' }, folder, ['node', sotto]]]) {
        await evaluate(...way);
        expect(readFileSync(join(folder, 'report/report.html'), 'utf8')).toContain('chrF');
        rmSync(join(folder, 'report'), { recursive: true });
      }
      await pip('uninstall', '--yes', 'sotto-tools');
    }
  },
);
