// What the bundles change in their sources.
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { transformSync } from 'esbuild';

/**
 * @param {string} name
 * @param {RegExp} id Which files.
 * @param {(source: string) => string} change
 * @returns {import('rolldown').Plugin}
 */
function rewrite(name, id, change) {
  return { name, load: { filter: { id }, handler: async (path) => change(await readFile(path, 'utf8')) } };
}

/** A page that has its own Lit already holds the Trusted Types policy `lit-html`, and a name can be taken only once. */
export const ownLitPolicy = rewrite('own-lit-policy', /lit-html\.js$/, (source) => {
  const changed = source.replace(/\w+\.createPolicy\("lit-html",\{.*?\}\)/, 'sottoPolicy()');
  if (changed.includes('createPolicy')) throw new Error('Lit makes its policy in a way that is not known here');
  return `import { sottoPolicy } from ${JSON.stringify(resolve('web/src/browser/trusted-types.ts'))};${changed}`;
});

/** Minifiers leave template strings alone, and the widget's styles and markup are in those. Indents mean nothing there. */
export const minifiedTemplates = rewrite('minified-templates', /src.widget.*\.ts$/, (source) =>
  source
    .replace(/(?<=\/\* css \*\/ `)[^`$]+(?=`)/g, (css) =>
      transformSync(css, { loader: 'css', minify: true }).code.trim(),
    )
    .replace(/^ +/gm, ''),
);

/** xmpp.js means to leave its DNS look-up out of browsers, but its package.json names the file without the extension. */
export const xmppWithoutDns = rewrite('xmpp-without-dns', /@xmpp.resolve.lib.dns\.js$/, () => 'export let resolve;');

/** Emscripten's script names its WebAssembly by an address that we never use, and on which a server's bundler stops. */
export const engineWithoutAddress = rewrite('engine-without-address', /build.wasm.engine\.js$/, (source) =>
  source.replace(/new URL\(("[\w-]+\.wasm"),import\.meta\.url\)\.href/, '$1'),
);
