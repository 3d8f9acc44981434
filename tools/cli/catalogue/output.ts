/** Where translated rows go. A file gets its name only when it is whole, and until then a run can go on with it. */
import { renameSync, rmSync, statSync, truncateSync } from 'node:fs';
import { readIfPresent, writeFile } from '../files.js';
import { print } from '../terminal/print.js';

export interface Output {
  /** How many rows an earlier run has written. */
  rowsDone: number;
  /** `rowsDone` counts those of `text` too. */
  append(text: string, rowsDone: number): Promise<void> | void;
  finish?(): void;
}

export const STANDARD_OUTPUT: Output = { rowsDone: 0, append: print };

interface Checkpoint {
  /** Stands for all that decides the output. */
  job: string;
  rowsDone: number;
  /** What follows these in the partial file was cut short. */
  bytes: number;
}

function readCheckpoint(path: string): Partial<Checkpoint> {
  try {
    return { ...(JSON.parse(String(readIfPresent(path))) as Checkpoint) };
  } catch {
    return {};
  }
}

export function fileOutput(path: string, job: string): Output {
  const [partial, progress, draft] = [`${path}.partial`, `${path}.progress`, `${path}.progress.new`];
  const save = (rowsDone: number) => {
    writeFile(draft, JSON.stringify({ job, rowsDone, bytes: statSync(partial).size } satisfies Checkpoint));
    renameSync(draft, progress);
  };

  writeFile(partial, '', 'a');
  const { job: earlierJob, rowsDone = 0, bytes = Infinity } = readCheckpoint(progress);
  const resumes = earlierJob === job && bytes <= statSync(partial).size;
  if (earlierJob && !resumes)
    console.error(`${partial} does not fit this file, these options or these packs. Starting again.`);
  if (!resumes) rmSync(progress, { force: true });
  truncateSync(partial, resumes ? bytes : 0);

  return {
    rowsDone: resumes ? rowsDone : 0,
    append(text, rows) {
      writeFile(partial, text, 'a');
      save(rows);
    },
    finish() {
      renameSync(partial, path);
      rmSync(progress, { force: true });
    },
  };
}
