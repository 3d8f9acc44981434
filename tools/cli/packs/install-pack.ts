import { existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import pRetry from 'p-retry';
import { INDEX, MANIFEST, SHARD_NAME, type Manifest } from '../../../web/src/host/model-folder.js';
import { readIfPresent, writeFile } from '../files.js';
import type { Importer } from './importer.js';
import { readIndexText } from './read-index.js';
import { withStaging } from './staging.js';

/** Fills the empty folder `pack`. `scratch` is a path for its temporary files. */
export type WritePack = (pack: string, scratch: string) => Promise<void> | void;
/** For each pack's name, whether anything changed. */
export type Outcomes = Map<string, boolean>;

/** Runs `work` while no other process changes the folder. `work` is synchronous, so Ctrl-C waits for its end. */
function withLock<T>(models: string, work: () => T): Promise<T> {
  const lock = join(models, '.sotto-lock');
  let locked = false;
  const attempt = () => {
    try {
      mkdirSync(lock);
    } catch (error) {
      throw new Error(`${models} cannot be locked. If no other sotto is running, remove ${lock}`, { cause: error });
    }
    locked = true;
    try {
      return work();
    } finally {
      rmdirSync(lock);
    }
  };
  return pRetry(attempt, { retries: 8, minTimeout: 20, shouldRetry: () => !locked });
}

/** Writes each pack, by its name, into a temporary folder. They move into `models` only when all have been written. */
export function installPacks(models: string, importer: Importer, writers: Map<string, WritePack>): Promise<Outcomes> {
  return withStaging(models, async (staging) => {
    const staged = (name: string) => join(staging, name, 'pack');
    for (const [name, write] of writers) {
      mkdirSync(staged(name), { recursive: true });
      await write(staged(name), join(staging, name, 'scratch'));
      rmSync(join(staging, name, 'scratch'), { recursive: true, force: true });
    }
    const outcomes: Outcomes = new Map();
    for (const name of writers.keys()) outcomes.set(name, await moveIn(models, staged(name), importer));
    return outcomes;
  });
}

/**
 * A reader sees the old pack or the new one, whole. Nothing moves until all is written. Shards are named by their
 * content, so the new ones can lie beside the old until the manifest, and then the index, has been replaced.
 */
async function moveIn(models: string, staged: string, importer: Importer): Promise<boolean> {
  const manifest = await readFile(join(staged, MANIFEST), 'utf8');
  const pack = join(models, (JSON.parse(manifest) as Manifest).name);
  const files = [...readdirSync(staged).filter((file) => file !== MANIFEST), MANIFEST];
  const changed: string[] = [];
  for (const file of files) {
    const bytes = await readFile(join(staged, file));
    if (!readIfPresent(join(pack, file))?.equals(bytes)) changed.push(file);
  }

  return withLock(models, () => {
    const oldIndex = readIndexText(models);
    const index = importer.addToIndex(oldIndex, manifest);
    const stagedIndex = `${staged}.${INDEX}`;
    writeFile(stagedIndex, index);

    if (existsSync(pack)) for (const file of changed) renameSync(join(staged, file), join(pack, file));
    else renameSync(staged, pack);
    if (index !== oldIndex) renameSync(stagedIndex, join(models, INDEX));

    const stale = readdirSync(pack).filter((file) => SHARD_NAME.test(file) && !files.includes(file));
    for (const file of stale) rmSync(join(pack, file));
    return changed.length > 0 || index !== oldIndex;
  });
}
