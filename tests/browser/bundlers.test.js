// The package as a dependency of somebody's Vite project.
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build as esbuild } from 'esbuild';
import { build, createLogger, createServer } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/chromium.js';
import { temporaryFolder } from '../support/folders.js';
import { DIST, ROOT, TINY_MODELS } from '../support/paths.js';
import { runnerWith } from '../support/programs.js';
import { startStaticServer } from '../support/static-server.js';
import { HELLO } from '../web/library-contract.js';
import { CHAT, expectMainFlow } from './main-flow.js';

let browser;
beforeAll(async () => (browser = await launchChromium()));
afterAll(() => browser?.close());

const IMPORTS = `import 'sotto-chat/widget';
  import 'sotto-chat/polyfill';
  import { Translator } from 'sotto-chat';`;

/** `option` is both an attribute of the widget and an option of the library. */
function project(option, address) {
  const root = temporaryFolder();
  const installed = join(root, 'node_modules/sotto-chat');
  for (const path of ['package.json', 'dist/web', 'dist/node']) {
    cpSync(join(ROOT, path), join(installed, path), { recursive: true });
  }
  mkdirSync(join(root, 'public'));
  cpSync(TINY_MODELS, join(root, 'public/sotto/models'), { recursive: true });
  const files = {
    'package.json': '{"type": "module", "dependencies": {"sotto-chat": "*"}}',
    'index.html': `<!doctype html><script type="module" src="/main.js"></script>${CHAT} ${option}="${address}"></sotto-chat>`,
    // The glossary makes the worker load one of its parts.
    'main.js': `${IMPORTS}
      const options = { sourceLanguage: 'en', targetLanguage: 'de', ${option}: '${address}', glossary: ['Acme'] };
      globalThis.translate = async (text) => (await Translator.create(options)).translate(text);`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
  return root;
}

function viteConfig(root) {
  const warnings = [];
  onTestFinished(() => expect(warnings).toEqual([]));
  const note = (message) => warnings.push(message);
  return {
    root,
    configFile: false,
    logLevel: 'warn',
    customLogger: { ...createLogger('silent'), warn: note, warnOnce: note, error: note },
  };
}

async function expectBothToWork(url) {
  const { page } = await expectMainFlow(browser, url);
  expect(await page.evaluate((text) => window.translate(text), HELLO.en)).toBe(HELLO.de);
}

async function serve(mounts) {
  const server = await startStaticServer(mounts);
  onTestFinished(() => server.close());
  return server.url;
}

test('Vite in development needs only the models', async () => {
  const config = viteConfig(project('models', '/sotto/models/'));
  const server = await createServer({ ...config, server: { host: '127.0.0.1', port: 0, watch: null } });
  onTestFinished(() => server.close());
  await server.listen();
  await expectBothToWork(server.resolvedUrls.local[0]);
});

test('a Vite build needs only the models, also under a base', async () => {
  const root = project('models', '/shop/sotto/models/');
  await build({ ...viteConfig(root), base: '/shop/' });
  await expectBothToWork(`${await serve({ '/shop/': join(root, 'dist') })}/shop/`);
});

test('a bundler that copies no files needs assets', async () => {
  const root = project('assets', '/sotto');
  await esbuild({ absWorkingDir: root, entryPoints: ['main.js'], bundle: true, format: 'esm', outdir: 'out' });
  cpSync(join(root, 'index.html'), join(root, 'out/index.html'));
  await expectBothToWork(
    await serve({ '/': join(root, 'out'), '/sotto/': join(DIST, 'web'), '/sotto/models/': TINY_MODELS }),
  );
});

test('the library for Node spells out no address, which webpack would try to import for a server', async () => {
  const options = { bundle: true, platform: 'node', format: 'esm', write: false, logLevel: 'silent' };
  const { outputFiles } = await esbuild({ ...options, entryPoints: [join(DIST, 'node/index.js')] });
  expect(outputFiles[0].text.match(/new URL\(["'`].*import\.meta\.url/g)).toBeNull();
});

test.each([
  ['as in Node', []],
  ['as in an edge runtime, which takes the files for browsers', ['--conditions=browser']],
])('server rendering can import every entry %s', async (_, flags) => {
  const root = project('models', 'public/sotto/models');
  writeFileSync(join(root, 'render.js'), `${IMPORTS} console.log(typeof Translator.create);`);
  expect(await runnerWith()(root, process.execPath, ...flags, 'render.js')).toBe('function\n');
});
