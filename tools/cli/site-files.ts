import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { readIfPresent, sha256, writeFile } from './files.js';

/** The hash of each file as it was last written. A file with another hash is the owner's. */
const RECORD = 'sotto/installed.json';

/** Scripts that are named by their content, so that no copy of them is ever stale. */
export const CHUNK_NAME = /^chunk-\w+\.js$/;

/** The files of a folder by their paths, with forward slashes. */
export function readFolder(folder: string): [path: string, bytes: Buffer][] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => [path.replaceAll(sep, '/'), readFileSync(join(folder, path))]);
}

/** Writes into somebody's site, and tells our files from theirs. */
export class SiteFiles {
  readonly #site: string;
  readonly #hashes: Map<string, string>;

  constructor(site: string) {
    this.#site = site;
    const record = join(site, RECORD);
    try {
      this.#hashes = new Map(
        Object.entries(JSON.parse(String(readIfPresent(record) ?? '{}')) as Record<string, string>),
      );
    } catch (error) {
      throw new Error(`${record} is damaged, and can be deleted`, { cause: error });
    }
  }

  has(path: string): boolean {
    return existsSync(join(this.#site, path));
  }

  isOwners(path: string): boolean {
    const bytes = readIfPresent(join(this.#site, path));
    return bytes !== undefined && sha256(bytes) !== this.#hashes.get(path);
  }

  isOurs(path: string): boolean {
    return this.has(path) && !this.isOwners(path);
  }

  wasDeleted(path: string): boolean {
    return this.#hashes.has(path) && !this.has(path);
  }

  write(path: string, bytes: Buffer): void {
    const file = join(this.#site, path);
    mkdirSync(dirname(file), { recursive: true });
    if (!readIfPresent(file)?.equals(bytes)) writeFile(file, bytes);
    this.#hashes.set(path, sha256(bytes));
  }

  /** Removes those files of an earlier version that `isStale` picks. */
  prune(isStale: (path: string) => boolean): void {
    for (const path of [...this.#hashes.keys()].filter(isStale)) {
      // The record is a file like any other, and must not lead out of the site.
      if (!path.split(/[/\\]/).includes('..') && this.isOurs(path)) rmSync(join(this.#site, path));
      this.#hashes.delete(path);
    }
  }

  saveRecord(): void {
    writeFile(join(this.#site, RECORD), `${JSON.stringify(Object.fromEntries(this.#hashes), null, 2)}\n`);
  }
}
