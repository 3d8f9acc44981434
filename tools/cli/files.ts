import { createHash, type Hash } from 'node:crypto';
import { createReadStream, readFileSync, statSync, writeFileSync } from 'node:fs';
import { isMissing } from '../../web/src/node/disk-folder.js';

/** Node's error for a full disk names no file. */
export class WriteError extends Error {
  constructor(path: string, cause: unknown) {
    super(`${path} could not be written`, { cause });
  }
}

export class TooLargeError extends Error {
  constructor(maxBytes: number) {
    super(`it is too large: the limit is ${maxBytes} bytes`);
  }
}

export function writeFile(path: string, data: string | Uint8Array, flag: 'w' | 'a' = 'w'): void {
  try {
    writeFileSync(path, data, { flag });
  } catch (error) {
    throw new WriteError(path, error);
  }
}

/** Stops before the file outgrows `maxBytes`. `onProgress` gets its length. */
export async function appendChunks(
  path: string,
  chunks: AsyncIterable<Uint8Array>,
  maxBytes: number,
  onProgress?: (length: number) => void,
): Promise<void> {
  let length = statSync(path).size;
  for await (const chunk of chunks) {
    length += chunk.length;
    if (length > maxBytes) throw new TooLargeError(maxBytes);
    writeFile(path, chunk, 'a');
    onProgress?.(length);
  }
}

export function readIfPresent(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

export async function hashFile(path: string, hash: Hash): Promise<string> {
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

export function sha256(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}
