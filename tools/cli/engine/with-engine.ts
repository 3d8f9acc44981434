/** From a command's options to a running pool. */
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { fetchDataFile } from '../../../web/src/data-file.js';
import { INDEX } from '../../../web/src/host/model-folder.js';
import { defaultModels } from '../../../web/src/node/platform.js';
import { DATA_KINDS, type DataFile, type Direction } from '../../../web/src/protocol.js';
import { requireInteger } from '../usage.js';
import { EnginePool } from './pool.js';
import type { TaskSettings } from './tasks.js';

/** Each thread has its own copy of the packs. This leaves room for several. */
const BYTES_A_THREAD = 512 << 20;
const MAX_JOBS = 256;

export interface EngineOptions extends Partial<Direction & Record<DataFile['kind'], string>> {
  models?: string;
  jobs?: string;
  search?: TaskSettings['search'];
  /** The network will run for under a second, or not at all. */
  isBrief?: boolean;
}

function countJobs({ jobs }: EngineOptions): number {
  if (jobs !== undefined) return requireInteger(jobs, '--jobs', 1, MAX_JOBS);
  if (process.env.SOTTO_JOBS) return requireInteger(process.env.SOTTO_JOBS, 'SOTTO_JOBS', 1, MAX_JOBS);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(process.availableMemory() / BYTES_A_THREAD)));
}

/**
 * Node 20 has relaxed SIMD behind a flag, and its baseline compiler, Liftoff, gets the relaxed dot product wrong.
 * Without Liftoff every function must be optimised before it first runs, which doubles the time to start.
 */
function allowRelaxedSimd(): void {
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--experimental-wasm-relaxed-simd --no-liftoff');
}

export async function withEngine(options: EngineOptions, work: (pool: EnginePool) => Promise<void>): Promise<void> {
  const { models = defaultModels(), search, from: source, to: target } = options;
  const jobs = countJobs(options);
  const index = join(models, INDEX);
  if (!existsSync(index))
    throw new Error(`${index} is missing. Add a model with 'sotto add', or name a folder with --models`);
  const files = DATA_KINDS.flatMap((kind) => {
    const path = options[kind];
    return path === undefined ? [] : [fetchDataFile(kind, path, { source, target })];
  });
  if (!options.isBrief) allowRelaxedSimd();
  await EnginePool.with({ models, search, files: await Promise.all(files) }, jobs, work);
}
