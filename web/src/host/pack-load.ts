import pLimit from 'p-limit';
import type { Progress } from '../monitor.js';
import type { Engine } from './engine.js';
import { MANIFEST, type ModelFolder, type Shard } from './model-folder.js';

/**
 * Enough to overlap reading with hashing, while few shards are held outside the engine's memory. It holds for all packs
 * together, so that downloads leave the page two of a browser's six connections to a host.
 */
const inTurn = pLimit(4);

/** One pack on its way into the engine, and then in it until `unload`. */
export class PackLoad {
  readonly ready: Promise<void>;
  readonly #engine: Engine;
  readonly #name: string;
  readonly #stop = new AbortController();
  #shards: Shard[] = [];
  #arrived: number[] = [];
  #state: 'loading' | 'loaded' | 'unloaded' = 'loading';

  constructor(engine: Engine, folder: ModelFolder, name: string, onProgress: () => void) {
    this.#engine = engine;
    this.#name = name;
    this.ready = this.#load(folder, onProgress).catch((error: unknown) => {
      this.unload();
      throw error;
    });
  }

  get state() {
    return this.#state;
  }

  /** Both counts are 0 until the manifest is read. */
  get progress(): Progress {
    return {
      loadedBytes: this.#arrived.reduce((sum, bytes) => sum + bytes, 0),
      totalBytes: this.#shards.reduce((sum, { bytes }) => sum + bytes, 0),
    };
  }

  unload(): void {
    if (this.#state === 'unloaded') return;
    this.#state = 'unloaded';
    this.#stop.abort();
    this.#engine.removePack(this.#name);
  }

  async #load(folder: ModelFolder, onProgress: () => void): Promise<void> {
    const name = this.#name;
    // After `unload` the name may belong to a newer load, so the signal is checked before each use of the engine.
    const { signal } = this.#stop;
    const manifest = await folder.document(`${name}/${MANIFEST}`, (text) => {
      signal.throwIfAborted();
      this.#shards = this.#engine.openPack(name, text);
      return text;
    });
    onProgress();

    const loadShard = async (shard: Shard, index: number) => {
      signal.throwIfAborted();
      const count = (bytes: number) => {
        this.#arrived[index] = bytes;
        onProgress();
      };
      const place = () => {
        signal.throwIfAborted();
        return this.#engine.shardMemory(name, index);
      };
      if (!(await folder.restore?.(name, shard, place))) {
        // The last byte counts only once the shard has passed its check.
        const bytes = await folder.shard(name, shard, signal, (arrived) => count(Math.min(arrived, shard.bytes - 1)));
        place().set(bytes);
      }
      count(shard.bytes);
    };
    await Promise.all(this.#shards.map((shard, index) => inTurn(loadShard, shard, index)));

    signal.throwIfAborted();
    this.#engine.finishPack(name);
    this.#state = 'loaded';
    await folder.keepManifest?.(name, manifest);
  }
}
