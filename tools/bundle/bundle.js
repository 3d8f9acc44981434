// Writes dist/ from the TypeScript and from the engine in build/wasm/. `npm run bundle -- web node` writes only those.
import { execFileSync } from 'node:child_process';
import { cp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { notices } from './notices.js';

/** @satisfies {import('esbuild').BuildOptions} */
const SHARED = {
  bundle: true,
  format: 'esm',
  target: 'es2022',
  tsconfig: 'tsconfig.base.json',
  metafile: true,
  legalComments: 'none',
  // Chunks lie beside the entries, because they find the worker and the engine by their own address.
  chunkNames: 'chunk-[hash]',
  logLevel: 'warning',
};

/**
 * A page that has its own Lit already holds the Trusted Types policy `lit-html`, and a name can be taken only once.
 * @type {import('esbuild').Plugin}
 */
const ownLitPolicy = {
  name: 'own-lit-policy',
  setup(bundler) {
    bundler.onLoad({ filter: /lit-html\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replace('createPolicy("lit-html"', 'createPolicy("sotto"'),
    }));
  },
};

/**
 * xmpp.js means to leave its DNS look-up out of browsers, but its package.json names the file without the extension.
 * @type {import('esbuild').Plugin}
 */
const xmppWithoutDns = {
  name: 'xmpp-without-dns',
  setup(bundler) {
    bundler.onLoad({ filter: /@xmpp.resolve.lib.dns\.js$/ }, () => ({ contents: '' }));
  },
};

/** @type {Record<string, (outdir: string) => Promise<void> | void>} */
const PARTS = {
  async web(outdir) {
    const options = { ...SHARED, outdir, minify: true, sourcemap: true };
    const entryPoints = { sotto: 'web/src/widget/sotto.ts', index: 'web/src/index.ts' };
    const page = await build({ ...options, entryPoints, splitting: true, plugins: [ownLitPolicy, xmppWithoutDns] });
    // The worker is one file, so that starting it costs one request. So is each part that it loads on demand.
    const workerParts = {
      worker: 'web/src/browser/worker.ts',
      'glossary-reader': 'web/src/glossary/read-glossary.ts',
      'language-detector': 'web/src/host/language-detector.ts',
    };
    const worker = await build({ ...options, entryPoints: workerParts });
    for (const simd of ['relaxed', 'plain'])
      await cp(`build/wasm/engine-${simd}.wasm`, `${outdir}/engine-${simd}.wasm`);
    const outputs = { ...page.metafile.outputs, ...worker.metafile.outputs };
    await writeFile(`${outdir}/licences.txt`, await notices({ inputs: {}, outputs }));
  },

  async demo(outdir) {
    await cp('web/demo', outdir, { recursive: true, filter: (path) => !path.endsWith('.ts') });
    const entryPoints = (await readdir('web/demo')).filter((name) => name.endsWith('.ts'));
    await build({ ...SHARED, outdir, entryPoints: entryPoints.map((name) => `web/demo/${name}`) });
  },

  async node(outdir) {
    const entryPoints = { index: 'web/src/index.ts', cli: 'tools/cli/cli.ts' };
    // Bundled CommonJS packages call `require` for Node's own modules.
    const banner = {
      js: "import { createRequire as sottoRequire } from 'node:module';\nconst require = sottoRequire(import.meta.url);",
    };
    const { metafile } = await build({ ...SHARED, outdir, entryPoints, platform: 'node', splitting: true, banner });
    await cp('build/wasm/importer.wasm', `${outdir}/importer.wasm`);
    await writeFile(`${outdir}/licences.txt`, await notices(metafile));
  },

  types() {
    execFileSync('tsc', ['--project', 'tsconfig.types.json'], { stdio: 'inherit' });
  },
};

const wanted = process.argv.slice(2);
for (const [name, write] of Object.entries(PARTS)) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  await rm(`dist/${name}`, { recursive: true, force: true });
  await write(`dist/${name}`);
}
