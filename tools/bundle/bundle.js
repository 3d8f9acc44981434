// Writes dist/ from the TypeScript and from the engine in build/wasm/. `npm run bundle -- web node` writes only those.
import { execFileSync } from 'node:child_process';
import { cp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { build, transformSync } from 'esbuild';
import { notices } from './notices.js';

/** @satisfies {import('esbuild').BuildOptions} */
const SHARED = {
  bundle: true,
  format: 'esm',
  target: 'es2022',
  tsconfig: 'tsconfig.base.json',
  metafile: true,
  sourcemap: true,
  loader: { '.wgsl': 'text' },
  // Modules are always read as UTF-8.
  charset: 'utf8',
  legalComments: 'none',
  // Chunks lie beside the entries, because they find the worker and the engine by their own address.
  chunkNames: 'chunk-[hash]',
  logLevel: 'warning',
};

/**
 * Makes Lit use our Trusted Types policy. A page that has its own Lit already holds `lit-html`, and a name can be taken
 * only once.
 * @type {import('esbuild').Plugin}
 */
const ownLitPolicy = {
  name: 'own-lit-policy',
  setup(bundler) {
    const policy = JSON.stringify(resolve('web/src/browser/trusted-types.ts'));
    bundler.onLoad({ filter: /lit-html\.js$/ }, async ({ path }) => {
      const source = (await readFile(path, 'utf8')).replace(/\w+\.createPolicy\("lit-html",\{.*?\}\)/, 'sottoPolicy()');
      if (source.includes('createPolicy')) throw new Error(`${path} makes its policy in a way that is not known here`);
      return { contents: `import { sottoPolicy } from ${policy};${source}` };
    });
  },
};

/**
 * Minifiers leave template strings alone, and the widget's styles and markup are in those. Indents mean nothing there.
 * @type {import('esbuild').Plugin}
 */
const minifiedTemplates = {
  name: 'minified-templates',
  setup(bundler) {
    /** @param {string} css */
    const minify = (css) => transformSync(css, { loader: 'css', minify: true }).code.trim();
    bundler.onLoad({ filter: /src.widget.*\.ts$/ }, async ({ path }) => ({
      loader: 'ts',
      contents: (await readFile(path, 'utf8')).replace(/(?<=\/\* css \*\/ `)[^`$]+(?=`)/g, minify).replace(/^ +/gm, ''),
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

/**
 * Emscripten's script names its WebAssembly by an address that we never use, and on which a server's bundler stops.
 * @type {import('esbuild').Plugin}
 */
const engineWithoutAddress = {
  name: 'engine-without-address',
  setup(bundler) {
    bundler.onLoad({ filter: /build.wasm.engine\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replace(/new URL\(("[\w-]+\.wasm"),import\.meta\.url\)\.href/, '$1'),
    }));
  },
};

/** @type {Record<string, (outdir: string) => Promise<void> | void>} */
const PARTS = {
  async web(outdir) {
    const options = { ...SHARED, outdir, minify: true };
    const entryPoints = {
      sotto: 'web/src/widget/sotto.ts',
      index: 'web/src/library.ts',
      polyfill: 'web/src/polyfill.ts',
    };
    const page = await build({
      ...options,
      entryPoints,
      splitting: true,
      plugins: [ownLitPolicy, minifiedTemplates, xmppWithoutDns],
    });
    // The worker is one file, so that starting it costs one request. So is each part that it loads on demand.
    const workerParts = {
      worker: 'web/src/browser/worker.ts',
      'glossary-reader': 'web/src/glossary/read-glossary.ts',
      'language-detector': 'web/src/host/language-detector.ts',
      gpu: 'web/src/gpu/gpu.ts',
    };
    const worker = await build({ ...options, entryPoints: workerParts });
    for (const simd of ['relaxed', 'plain'])
      await cp(`build/wasm/engine-${simd}.wasm`, `${outdir}/engine-${simd}.wasm`);
    await cp('node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.jspi.wasm', `${outdir}/onnxruntime.wasm`);
    const outputs = { ...page.metafile.outputs, ...worker.metafile.outputs };
    await writeFile(`${outdir}/licences.txt`, await notices({ inputs: {}, outputs }));
  },

  async demo(outdir) {
    await cp('web/demo', outdir, { recursive: true, filter: (path) => !path.endsWith('.ts') });
    const entryPoints = (await readdir('web/demo')).filter((name) => name.endsWith('.ts'));
    await build({ ...SHARED, outdir, sourcemap: false, entryPoints: entryPoints.map((name) => `web/demo/${name}`) });
  },

  async node(outdir) {
    const entryPoints = {
      index: 'web/src/index.ts',
      polyfill: 'web/src/polyfill.ts',
      cli: 'tools/cli/cli.ts',
      'engine-thread': 'tools/cli/engine/thread.ts',
    };
    // Bundled CommonJS packages call `require` for Node's own modules.
    const banner = {
      js: "import { createRequire as sottoRequire } from 'node:module';\nconst require = sottoRequire(import.meta.url);",
    };
    const { metafile } = await build({
      ...SHARED,
      outdir,
      entryPoints,
      platform: 'node',
      splitting: true,
      banner,
      plugins: [engineWithoutAddress],
    });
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
