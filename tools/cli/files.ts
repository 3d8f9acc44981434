import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { isMissing } from '../../web/src/node/disk-folder.js';

/** Node's error for a full disk names no file. */
export class WriteError extends Error {
  constructor(path: string, cause: unknown) {
    super(`${path} could not be written`, { cause });
  }
}

export function writeFile(path: string, data: string | Uint8Array, flag: 'w' | 'a' = 'w'): void {
  try {
    writeFileSync(path, data, { flag });
  } catch (error) {
    throw new WriteError(path, error);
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

export function sha256(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}
