import { hasCode } from '../errors.js';
import { download } from '../host/download.js';
import { CODE_FOLDER, type ModelCache } from '../host/model-cache.js';
import type { CodeFile, CodeFiles } from './code-files.js';

/**
 * Keeps the worker, the engine and their parts beside the stored models, which are of no use offline without them.
 * The HTTP cache will not do: it may drop them, and must ask the server before it uses a file that an update replaces.
 */
export class CodeStore {
  readonly #files: CodeFiles;
  readonly #folder: URL;
  readonly #cache: ModelCache;
  readonly #wanted: Promise<void> | undefined;

  /** Nothing is stored before `wanted` resolves. */
  constructor(files: CodeFiles, cache: ModelCache, wanted?: Promise<void>) {
    this.#files = files;
    this.#folder = new URL(CODE_FOLDER, cache.folder);
    this.#cache = cache;
    this.#wanted = wanted;
  }

  url(name: CodeFile): URL {
    return new URL(this.#files[name]);
  }

  /** Stores a file that has just proved good. Without `content`, it is taken from the HTTP cache. */
  keep(name: CodeFile, content?: Response): void {
    const read = (response: Response) => response.blob();
    const store = async () => {
      await this.#wanted;
      const blob = await (content ? read(content) : download(this.url(name), { cache: 'force-cache' }, read));
      await this.#cache.write(new URL(name, this.#folder), blob);
    };
    // Only a later start without the network would miss it.
    store().catch(() => undefined);
  }

  /** If `error` says that the server is out of reach, gives `use` the stored copy. If that fails too, `error` stands. */
  async recover<T>(name: CodeFile, error: unknown, use: (bytes: Uint8Array<ArrayBuffer>) => Promise<T>): Promise<T> {
    const bytes = hasCode(error, 'unreachable-file') && (await this.#cache.read(new URL(name, this.#folder)));
    if (!bytes) throw error;
    return use(bytes).catch(() => {
      throw error;
    });
  }
}

/** Gives `run` an address for the script's source, which lasts until it has settled. */
export async function withBlobUrl<T>(source: BlobPart, run: (url: string) => Promise<T>): Promise<T> {
  const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  try {
    return await run(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}
