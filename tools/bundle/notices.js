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
  'onnxruntime-web': 'tools/bundle/licences/onnxruntime.txt',
};

/** @param {string} folder */
async function packageLicence(folder) {
  const file = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
  if (file) return readFile(`${folder}/${file}`, 'utf8');
  const { name, license } = JSON.parse(await readFile(`${folder}/package.json`, 'utf8'));
  if (!license) throw new Error(`${name} is bundled, but states no licence`);
  return `${name} comes with no licence text. Its package.json gives the licence as ${license}.`;
}

/**
 * The licences of Sotto and of everything inside a bundle.
 * @param {string[]} sources The paths of the files that it holds code of.
 */
export async function notices(sources) {
  /** @type {Record<string, string>} */
  const texts = {};
  for (const [name, file] of Object.entries({ Sotto: 'LICENSE', ...COMPILED }))
    texts[name] = await readFile(file, 'utf8');
  for (const source of sources) {
    const [folder, name] = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(source) ?? [];
    if (folder && name) texts[name] ??= await packageLicence(folder);
  }
  /** @type {Map<string, string[]>} */
  const namesByText = new Map();
  for (const [name, text] of Object.entries(texts)) {
    namesByText.set(text, [...(namesByText.get(text) ?? []), name]);
  }
  return [...namesByText].map(([text, names]) => `==== ${names.join(', ')} ====\n\n${text.trimEnd()}\n`).join('\n');
}
