// The manual's commands, page by page and in order, as a reader would type them.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readJson } from '../support/folders.js';
import { ROOT } from '../support/paths.js';
import { startRegistry } from '../support/stand-in-registry.js';
import { examples } from './examples.js';
import { PAGES } from './pages.js';
import { openShell, PYTHON } from './reader.js';
import { startShopWithCdn } from './shop-with-cdn.js';

const { name, version } = readJson(ROOT, 'package.json');
const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8');
const MAKEFILES = read('Makefile').replace(/\S+\.mk\b/g, (file) => read(file));

async function checkMake(command, { run }) {
  await run(command);
  for (const [, variable] of command.matchAll(/ (\w+)=/g)) expect(MAKEFILES, command).toContain(`$(${variable})`);
}

/** The first that matches a command runs it. */
const RUNNERS = [
  [/^make /, checkMake],
  // tests/tools/package.test.js installs the tarball.
  [/^npm install /, (command) => expect(command).toBe(`npm install ./${name}-${version}.tgz`)],
  // `make verify-install` installs the Python package, which takes downloads.
  [
    /^pip install /,
    (command) => {
      const [, folder, extra = 'name'] = /^pip install '?([^'[]+)(?:\[(\w+)\]')?$/.exec(command);
      expect(read(folder, 'pyproject.toml')).toContain(`\n${extra} = `);
    },
  ],
  [
    /sotto serve /,
    async (command, { run }) => {
      const server = run(`exec ${command} --port 0`);
      onTestFinished(() => server.child.kill());
      const [line] = await Promise.race([once(server.child.stdout, 'data'), server]);
      expect(await (await fetch(/http:\S+/.exec(line)[0])).text()).toContain('<sotto-chat');
    },
  ],
  [/sotto check /, async (command, shell) => shell.run((await startShopWithCdn(shell)).locally(command))],
  // These take long or need a service. tests/tuning runs their like, in test_align.py and test_evaluate_*.py.
  [
    /^sotto-tools (align |tune .*pairs\.jsonl |evaluate .*--(sweep|mqm-url) )/,
    (command, { run }) => run(command.replace('sotto-tools', `'${PYTHON}' '${ROOT}/tests/manual/parse_only.py'`)),
  ],
  [/^sotto-tools tune /, (command, { run }) => run(`${command} --steps 2`)],
  [/^(echo .*\| )?(npx )?sotto(-tools)? (?!.*https?:)/, (command, { run }) => run(command)],
];

/** Without comments, and each on one line. */
const commandsOf = ({ text }) =>
  text
    .replaceAll('\\\n', '')
    .split('\n')
    .map((line) => line.replace(/(^| +)# .*/, ''))
    .filter(Boolean);

const pages = [...new Set(examples('commands').map(({ page }) => page))];

test.each(pages)('the commands of %s', { timeout: 600_000 }, async (page) => {
  const shell = openShell((await startRegistry(['fr-en', 'en-fr'])).env);
  const blocks = examples('commands').filter((example) => example.page === page);
  for (const command of blocks.flatMap(commandsOf)) {
    const [, runner] = RUNNERS.find(([pattern]) => pattern.test(command)) ?? expect.fail(`No test runs: ${command}`);
    await runner(command, shell);
  }
});

test('each `make` target that the text names is there', async () => {
  const targets = PAGES.flatMap(({ inlineCode }) => inlineCode).flatMap(
    (code) => /^make ([a-z][\w-]*)/.exec(code)?.[1] ?? [],
  );
  await openShell().run(`make ${[...new Set(targets)].join(' ')} DATA=DIR PACKAGES=DIR`);
});
