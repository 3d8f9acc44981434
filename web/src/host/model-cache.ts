/** Where the engine's own files are kept among the packs. No pack's name starts with a dot. */
export const CODE_FOLDER = '.code/';

/**
 * Copies of one models folder's files, in the Cache API. Storage may be absent, refused or full, and translation goes
 * on without it, so nothing here throws.
 */
export class ModelCache {
  readonly folder: URL;
  /** Whether a file was not stored. */
  refused = false;

  readonly #name: string;
  readonly #writable: boolean;
  #cache: Promise<Cache> | undefined;

  /** Named by the folder, because several shops can share an origin. Unless it is `writable`, it leaves no trace. */
  constructor(folder: URL, writable = true) {
    this.folder = folder;
    this.#name = `sotto ${folder.href}`;
    this.#writable = writable;
  }

  async read(url: URL): Promise<Uint8Array<ArrayBuffer> | undefined> {
    try {
      const response = await this.#match(url);
      return response && new Uint8Array(await response.arrayBuffer());
    } catch {
      return undefined;
    }
  }

  /**
   * Copies a file to `place`, which is asked for anew at each piece because WebAssembly's memory may move. Gives the
   * number of bytes, which is undefined for a file that is not stored, and 0 for one that could not all be copied.
   */
  async readInto(url: URL, place: () => Uint8Array): Promise<number | undefined> {
    const body = (await this.#match(url))?.body;
    if (!body) return undefined;
    let length = 0;
    try {
      // A reader that brings its own buffer would be faster, but in Chromium its read can stay unanswered for ever.
      const reader = body.getReader();
      for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        place().set(piece.value, length);
        length += piece.value.length;
      }
      return length;
    } catch {
      return 0;
    }
  }

  async readText(url: URL): Promise<string | undefined> {
    const bytes = await this.read(url);
    return bytes && new TextDecoder().decode(bytes);
  }

  async list(): Promise<string[]> {
    return (await this.#use((cache) => cache.keys()))?.map(({ url }) => url) ?? [];
  }

  async write(url: URL, body: BodyInit): Promise<void> {
    const stored = await this.#use((cache) => cache.put(url, new Response(body)).then(() => true));
    if (!stored) this.refused = true;
  }

  async delete(url: string): Promise<void> {
    await this.#use((cache) => cache.delete(url));
  }

  async #match(url: URL): Promise<Response | undefined> {
    try {
      // Unlike `caches.open`, this creates nothing.
      return await caches.match(url, { cacheName: this.#name });
    } catch {
      return undefined;
    }
  }

  async #use<T>(action: (cache: Cache) => Promise<T>): Promise<T | undefined> {
    if (!this.#writable) return undefined;
    try {
      return await action(await (this.#cache ??= caches.open(this.#name)));
    } catch {
      return undefined;
    }
  }
}
