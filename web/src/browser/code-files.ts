/** Each address is spelt out, because that is how a bundler finds the file and copies it into its output. */
const SHIPPED = {
  'worker.js': () => new URL('./worker.js', import.meta.url),
  'engine-plain.wasm': () => new URL('./engine-plain.wasm', import.meta.url),
  'engine-relaxed.wasm': () => new URL('./engine-relaxed.wasm', import.meta.url),
  'glossary-reader.js': () => new URL('./glossary-reader.js', import.meta.url),
  'language-detector.js': () => new URL('./language-detector.js', import.meta.url),
  'gpu.js': () => new URL('./gpu.js', import.meta.url),
  'onnxruntime.wasm': () => new URL('./onnxruntime.wasm', import.meta.url),
};

export type CodeFile = keyof typeof SHIPPED;

/** The address of each file that the library loads by itself. The page tells the worker, which cannot know them. */
export type CodeFiles = Record<CodeFile, string>;

/** They are in the folder `assets`, or else where this script or its bundler put them. */
export function locateCode(assets: string | undefined): CodeFiles {
  const entries = Object.entries(SHIPPED).map(([name, shipped]) => [
    name,
    (assets ? new URL(name, assets) : shipped()).href,
  ]);
  return Object.fromEntries(entries) as CodeFiles;
}
