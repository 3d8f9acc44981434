import { open, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describeError, SottoError } from '../errors.js';
import { checkShard, decodeDocument } from '../host/file-checks.js';
import type { ModelFolder, Shard } from '../host/model-folder.js';

export function isMissing(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === 'ENOENT';
}

function explainFailure<T>(path: string, reading: Promise<T>): Promise<T> {
  return reading.catch((error: unknown) => {
    if (isMissing(error)) throw new SottoError('missing-file', `${path} is missing`);
    throw new SottoError('unreachable-file', `${path} could not be read: ${describeError(error)}`);
  });
}

async function readAtMost(path: string, limit: number): Promise<Uint8Array<ArrayBuffer>> {
  const file = await open(path);
  try {
    const bytes = new Uint8Array(limit);
    let length = 0;
    // A pipe gives its bytes in parts.
    while (length < limit) {
      const { bytesRead } = await file.read(bytes, length, limit - length);
      if (bytesRead === 0) break;
      length += bytesRead;
    }
    return bytes.subarray(0, length);
  } finally {
    await file.close();
  }
}

export function readFileAtMost(path: string, limit: number): Promise<Uint8Array<ArrayBuffer>> {
  return explainFailure(path, readAtMost(path, limit));
}

/** A models folder on disk. */
export class DiskFolder implements ModelFolder {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async document<T>(path: string, accept: (text: string) => T | Promise<T>): Promise<T> {
    const file = join(this.#folder, path);
    return accept(decodeDocument(file, await explainFailure(file, readFile(file))));
  }

  async shard(pack: string, shard: Shard): Promise<Uint8Array> {
    const file = join(this.#folder, pack, shard.file);
    const bytes = await readFileAtMost(file, shard.bytes + 1);
    await checkShard(file, shard, bytes);
    return bytes;
  }

  holds(): Promise<boolean> {
    return Promise.resolve(true);
  }
}
