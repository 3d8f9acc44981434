/** What each script in this folder returns from its `open(settings)`. */
export interface PageEngine {
  /** What comes before a translation, and is not timed. */
  prepare?(text: string): Promise<void>;
  translate(text: string): Promise<string>;
  /** The size of the WebAssembly memory. Absent where the page cannot reach it. */
  memoryBytes?(): Promise<number>;
}

/** Loads a library as it is shipped: not bundled with the page, and without needing its types installed. */
export function importServed<Library>(url: string): Promise<Library> {
  return import(url) as Promise<Library>;
}
