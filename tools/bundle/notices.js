import { readdir, readFile } from 'node:fs/promises';

const SENTENCEPIECE = '.toolchain/sources/sentencepiece/sentencepiece';

/** What is compiled into the WebAssembly. The texts in licences/ are those that the toolchain may not install. */
const COMPILED = {
  SentencePiece: `${SENTENCEPIECE}/LICENSE`,
  Abseil: `${SENTENCEPIECE}/third_party/absl/LICENSE`,
  'darts-clone': `${SENTENCEPIECE}/third_party/darts_clone/LICENSE`,
  'protobuf-lite': `${SENTENCEPIECE}/third_party/protobuf-lite/LICENSE`,
  PCRE2: '.toolchain/sources/pcre2/src/libpcre2/LICENCE.md',
  'Highway (copyright Google LLC)': 'LICENSE',
  'nlohmann/json': 'tools/bundle/licences/nlohmann-json.txt',
  Emscripten: 'tools/bundle/licences/emscripten.txt',
  musl: 'tools/bundle/licences/musl.txt',
};

/** @param {string} folder */
async function packageLicence(folder) {
  const file = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} is bundled, but has no licence file`);
  return `${folder}/${file}`;
}

/**
 * The licences of Sotto and of everything inside a bundle.
 * @param {import('esbuild').Metafile} metafile
 */
export async function notices(metafile) {
  /** @type {Record<string, string>} */
  const files = { Sotto: 'LICENSE', ...COMPILED };
  for (const output of Object.values(metafile.outputs)) {
    for (const [input, { bytesInOutput }] of Object.entries(output.inputs)) {
      const [folder, name] = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input) ?? [];
      if (folder && name && bytesInOutput > 0) files[name] ??= await packageLicence(folder);
    }
  }
  /** @type {Map<string, string[]>} */
  const namesByText = new Map();
  for (const [name, file] of Object.entries(files)) {
    const text = (await readFile(file, 'utf8')).trimEnd();
    namesByText.set(text, [...(namesByText.get(text) ?? []), name]);
  }
  return [...namesByText].map(([text, names]) => `==== ${names.join(', ')} ====\n\n${text}\n`).join('\n');
}
