import { once } from 'node:events';
import { hasCode } from '../../web/src/errors.js';
import { clearProgress, showProgress } from './progress.js';
import { decodeLine, readLines, type Line } from './read-lines.js';

/** Few enough for steady output and progress, and enough for the engine to batch sentences of like length. */
const MAX_BATCH_LINES = 512;

/** `firstNumber` is the first line's, from 1. */
type Convert = (lines: string[], firstNumber: number) => Promise<string[]>;

/** Streams standard input to standard output through `convert`. Stops at a bad line, after all that came before it. */
export async function filterLines(convert: Convert): Promise<void> {
  try {
    for await (const lines of readLines(process.stdin)) {
      while (lines.length > 0) {
        const batch = lines.splice(0, MAX_BATCH_LINES);
        await filterBatch(batch, convert);
        if (!process.stdout.isTTY) showProgress(`${batch.at(-1)?.number ?? 0} lines done`);
      }
    }
  } finally {
    clearProgress();
  }
}

async function filterBatch(lines: Line[], convert: Convert): Promise<void> {
  let output: string[];
  try {
    output = await convert(lines.map(decodeLine), lines[0]?.number ?? 0);
  } catch (error) {
    if (hasCode(error, 'engine-crashed')) throw error;
    if (lines.length === 1) throw new Error(`line ${lines[0]?.number ?? 0}`, { cause: error });
    // The engine does not say which of a batch it refused, so the halves are tried in turn.
    const middle = lines.length >> 1;
    await filterBatch(lines.slice(0, middle), convert);
    return filterBatch(lines.slice(middle), convert);
  }
  if (!process.stdout.write(output.map((line) => `${line}\n`).join(''))) await once(process.stdout, 'drain');
}
