import { createHash } from 'node:crypto';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder that lasts as long as the running test: empty, or a copy of `original`. */
export function temporaryFolder(original) {
  const folder = mkdtempSync(join(tmpdir(), 'sotto-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  if (original) cpSync(original, folder, { recursive: true });
  return folder;
}

/** Every entry of a folder, with each file's hash and time of change. */
export function snapshot(folder) {
  const describe = (path) => {
    const stats = statSync(path);
    return stats.isFile()
      ? `${createHash('sha1').update(readFileSync(path)).digest('hex')} ${stats.mtimeMs}`
      : 'folder';
  };
  return Object.fromEntries(
    readdirSync(folder, { recursive: true }).map((path) => [path, describe(join(folder, path))]),
  );
}

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

export const packNames = (models) =>
  readJson(models, 'index.json')
    .packs.map(({ name }) => name)
    .sort();
