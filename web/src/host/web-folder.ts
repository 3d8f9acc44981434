import { hasCode } from '../errors.js';
import { download, readAll, readAtMost, retryUncached } from './download.js';
import { checkShard, decodeDocument, isIntact } from './file-checks.js';
import { CODE_FOLDER, ModelCache } from './model-cache.js';
import { INDEX, MANIFEST, type Index, type Manifest, type ModelFolder, type Shard } from './model-folder.js';

/** A models folder on a web server. Shards come from the stored copies first, and documents from the server first. */
export class WebFolder implements ModelFolder {
  readonly #folder: URL;
  readonly #cache: ModelCache;

  constructor(folder: URL, cache = new ModelCache(folder)) {
    this.#folder = folder;
    this.#cache = cache;
  }

  async document<T>(path: string, accept: (text: string) => T | Promise<T>): Promise<T> {
    const url = this.#url(path);
    try {
      return await retryUncached('no-cache', async (cache) =>
        accept(decodeDocument(url.href, await download(url, { cache }, readAll))),
      );
    } catch (error) {
      const stored = hasCode(error, 'unreachable-file') ? await this.#cache.readText(url) : undefined;
      if (stored === undefined) throw error;
      return accept(stored);
    }
  }

  async restore(pack: string, shard: Shard, place: () => Uint8Array<ArrayBuffer>): Promise<boolean> {
    const url = this.#url(`${pack}/${shard.file}`);
    const length = await this.#cache.readInto(url, place);
    if (length === undefined) return false;
    // If the load has been given up, `place` throws here, and the copy is kept.
    if (await isIntact(shard, place().subarray(0, length))) return true;
    await this.#cache.delete(url.href);
    return false;
  }

  async shard(pack: string, shard: Shard, signal?: AbortSignal, onProgress?: (bytes: number) => void) {
    const url = this.#url(`${pack}/${shard.file}`);
    // The HTTP cache is left out: it would hold a second copy of a good shard, and keep a bad one.
    const bytes = await download(url, { cache: 'no-store', signal }, (response) =>
      readAtMost(response, shard.bytes + 1, onProgress),
    );
    await checkShard(url.href, shard, bytes);
    await this.#cache.write(url, bytes);
    return bytes;
  }

  async holds(pack: string): Promise<boolean> {
    const path = `${pack}/${MANIFEST}`;
    const stored = await this.#cache.readText(this.#url(path));
    if (stored === undefined || stored !== (await this.document(path, (text) => text))) return false;
    const present = await this.#cache.list();
    return this.#shardUrls(pack, stored).every((url) => present.includes(url));
  }

  keepIndex(text: string): Promise<void> {
    const packs = (JSON.parse(text) as Index).packs.map(({ name }) => `${name}/`);
    const folders = [...packs, CODE_FOLDER].map((path) => this.#url(path).href);
    return this.#keep(INDEX, text, (url) => !folders.some((folder) => url.startsWith(folder)));
  }

  keepManifest(pack: string, text: string): Promise<void> {
    const folder = this.#url(`${pack}/`).href;
    const shards = this.#shardUrls(pack, text);
    return this.#keep(`${pack}/${MANIFEST}`, text, (url) => url.startsWith(folder) && !shards.includes(url));
  }

  /** Stores a document that has changed, and drops the files that it no longer names. */
  async #keep(path: string, text: string, isStale: (url: string) => boolean): Promise<void> {
    const url = this.#url(path);
    if (text === (await this.#cache.readText(url))) return;
    await Promise.all((await this.#cache.list()).filter(isStale).map((stale) => this.#cache.delete(stale)));
    await this.#cache.write(url, text);
  }

  #shardUrls(pack: string, manifest: string): string[] {
    return (JSON.parse(manifest) as Manifest).shards.map(({ file }) => this.#url(`${pack}/${file}`).href);
  }

  #url(path: string): URL {
    return new URL(`./${path}`, this.#folder);
  }
}
