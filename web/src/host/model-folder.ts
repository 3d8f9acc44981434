export interface Shard {
  file: string;
  bytes: number;
  sha256: string;
}

/** The parts of the JSON files that TypeScript reads. The engine validates them. */
export interface Manifest {
  name: string;
  shards: Shard[];
}

export interface Index {
  packs: { name: string; bytes: number; licence: string; directions: { from: string; to: string }[] }[];
}

export const INDEX = 'index.json';
export const MANIFEST = 'manifest.json';
/** The start of the shard's hash. */
export const SHARD_NAME = /^[\da-f]{16}\.bin$/;

/** A folder of packs, on a web server or on disk. Paths are relative to it. */
export interface ModelFolder {
  /** Reads the index or a manifest through `accept`, which throws if the text will not do. */
  document<T>(path: string, accept: (text: string) => T | Promise<T>): Promise<T>;
  /** Copies a stored shard straight to `place`, and tells whether it has passed its check there. */
  restore?(pack: string, shard: Shard, place: () => Uint8Array<ArrayBuffer>): Promise<boolean>;
  /** The shard's checked bytes. `onProgress` gets how many of them have arrived. */
  shard(pack: string, shard: Shard, signal?: AbortSignal, onProgress?: (bytes: number) => void): Promise<Uint8Array>;
  /** Whether the pack would load with no shard downloaded. */
  holds(pack: string): Promise<boolean>;
  /** Tells a folder that stores copies that this text has proved good. */
  keepIndex?(text: string): Promise<void>;
  keepManifest?(pack: string, text: string): Promise<void>;
}
