// Writes dist/ from the TypeScript and from the engine in build/wasm/. `npm run bundle -- web node` writes only those.
import { execFileSync } from 'node:child_process';
import { chmod, cp, readdir, rm, writeFile } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import { build } from 'rolldown';
import { notices } from './notices.js';
import { engineWithoutAddress, minifiedTemplates, ownLitPolicy, xmppWithoutDns } from './plugins.js';

/**
 * Returns the paths of the sources that the bundle holds code of.
 * @param {import('rolldown').InputOptions} options
 * @param {import('rolldown').OutputOptions} output
 */
async function bundle(options, output) {
  const written = await build({
    tsconfig: 'tsconfig.base.json',
    transform: { target: 'es2022' },
    moduleTypes: { '.wgsl': 'text' },
    // Chunks lie beside the entries, because they find the worker and the engine by their own address.
    output: {
      chunkFileNames: 'chunk-[hash].js',
      hashCharacters: 'base36',
      sourcemap: true,
      comments: false,
      ...output,
    },
    ...options,
  });
  return written.output
    .flatMap((file) => (file.type === 'chunk' ? Object.entries(file.modules) : []))
    .flatMap(([path, { renderedLength }]) => (renderedLength > 0 && isAbsolute(path) ? path : []));
}

/** @type {Record<string, (dir: string) => Promise<void> | void>} */
const PARTS = {
  async web(dir) {
    const output = { dir, minify: true };
    const input = { sotto: 'web/src/widget/sotto.ts', index: 'web/src/library.ts', polyfill: 'web/src/polyfill.ts' };
    const sources = await bundle({ input, plugins: [ownLitPolicy, minifiedTemplates, xmppWithoutDns] }, output);
    // The worker is one file, so that starting it costs one request. So is each part that it loads on demand.
    const workerParts = {
      worker: 'web/src/browser/worker.ts',
      'glossary-reader': 'web/src/glossary/read-glossary.ts',
      'language-detector': 'web/src/host/language-detector.ts',
      gpu: 'web/src/gpu/gpu.ts',
    };
    for (const [name, path] of Object.entries(workerParts)) {
      sources.push(...(await bundle({ input: { [name]: path } }, { ...output, codeSplitting: false })));
    }
    for (const simd of ['relaxed', 'plain']) await cp(`build/wasm/engine-${simd}.wasm`, `${dir}/engine-${simd}.wasm`);
    await cp('node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.jspi.wasm', `${dir}/onnxruntime.wasm`);
    await writeFile(`${dir}/licences.txt`, await notices(sources));
  },

  async demo(dir) {
    await cp('web/demo', dir, { recursive: true, filter: (path) => !path.endsWith('.ts') });
    for (const name of (await readdir('web/demo')).filter((name) => name.endsWith('.ts'))) {
      await bundle({ input: `web/demo/${name}` }, { dir, sourcemap: false });
    }
  },

  async node(dir) {
    const input = {
      index: 'web/src/index.ts',
      polyfill: 'web/src/polyfill.ts',
      cli: 'tools/cli/cli.ts',
      'engine-thread': 'tools/cli/engine/thread.ts',
    };
    const sources = await bundle({ input, platform: 'node', plugins: [engineWithoutAddress] }, { dir });
    await cp('build/wasm/importer.wasm', `${dir}/importer.wasm`);
    await chmod(`${dir}/cli.js`, 0o755);
    await writeFile(`${dir}/licences.txt`, await notices(sources));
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
