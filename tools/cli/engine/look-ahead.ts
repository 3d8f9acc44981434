import { Readable } from 'node:stream';

/** Batches that are under way for each thread. Fewer would leave too few conversations to take turns from. */
const BATCHES_A_JOB = 4;

/** Yields the results in order, each as soon as it is there, while later batches keep `jobs` threads busy. */
export function mapAhead<Batch, Result>(
  batches: AsyncIterable<Batch>,
  jobs: number,
  work: (batch: Batch) => Promise<Result>,
): AsyncIterable<Result> {
  return Readable.from(batches).map(work, { concurrency: BATCHES_A_JOB * jobs });
}
