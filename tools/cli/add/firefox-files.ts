import { createReadStream, mkdirSync, openAsBlob } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { hasCode, SottoError } from '../../../web/src/errors.js';
import { appendChunks, writeFile } from '../files.js';
import type { Importer, ImportOptions } from '../packs/importer.js';

/** Four times the largest of Mozilla's. It bounds what a small gzip file can unpack to. */
export const MAX_FILE_BYTES = 256 << 20;

/** The files of one model, by their keys in Mozilla's registry, with names under which the importer finds them. */
export const FILE_NAMES = {
  model: 'model.bin',
  lexicalShortlist: 'lex.bin',
  vocab: 'vocab.spm',
  srcVocab: 'srcvocab.spm',
  trgVocab: 'trgvocab.spm',
} as const;

export type Role = keyof typeof FILE_NAMES;
export const ROLES = Object.keys(FILE_NAMES) as Role[];

/** Mozilla writes zh_hant for zh-Hant. Undefined for what is no language tag. */
export function languageTag(code: string): string | undefined {
  try {
    return Intl.getCanonicalLocales(code.replaceAll('_', '-'))[0];
  } catch {
    return undefined;
  }
}

/** The content decides, because a browser or a server may unpack a file and leave its name. */
async function isGzipped(path: string): Promise<boolean> {
  return Buffer.from(await (await openAsBlob(path)).slice(0, 2).arrayBuffer()).toString('hex') === '1f8b';
}

/** A temporary folder with one model's files, unpacked for the importer. */
export class FirefoxFiles {
  readonly folder: string;
  /** What the user knows each file as. */
  readonly #labels = new Map<string, string>();

  constructor(folder: string) {
    mkdirSync(folder, { recursive: true });
    this.folder = folder;
  }

  /** Takes a file, gzipped or not, and returns the path of the unpacked copy. */
  async add(role: Role, source: string, label: string, maxBytes = MAX_FILE_BYTES): Promise<string> {
    const path = join(this.folder, FILE_NAMES[role]);
    this.#labels.set(FILE_NAMES[role], label);
    writeFile(path, '');
    const gzipped = await isGzipped(source);
    const file = createReadStream(source);
    // A failure of either stream ends the loop that reads the last.
    const chunks = gzipped ? pipeline(file, createGunzip(), () => undefined) : file;
    await appendChunks(path, chunks, Math.min(maxBytes, MAX_FILE_BYTES)).catch((error: unknown) => {
      const fromZlib = (error as NodeJS.ErrnoException).code?.startsWith('Z_');
      throw fromZlib ? new Error('the gzip file is truncated or damaged', { cause: error }) : error;
    });
    return path;
  }

  writePack(importer: Importer, pack: string, options: ImportOptions): void {
    try {
      importer.writePack(this.folder, pack, options);
    } catch (error) {
      if (!hasCode(error, 'invalid-model')) throw error;
      // The importer's messages start with the file's name, where one file is at fault.
      const { message } = error as SottoError;
      const [name = ''] = message.split(': ');
      const label = this.#labels.get(name);
      const labelled = label ? label + message.slice(name.length) : `${this.#labels.get(FILE_NAMES.model)}: ${message}`;
      throw new SottoError('invalid-model', labelled);
    }
  }
}
