import { mapAhead } from '../engine/look-ahead.js';
import { print } from '../terminal/print.js';
import { clearProgress, showProgress } from '../terminal/progress.js';
import { decodeLine, readLines, type Line } from './read-lines.js';

export interface LineFilter<Result> {
  /** Is called in the lines' order, and does not wait for the lines before. */
  convert: (line: string) => Promise<Result>;
  /** Is called once all the lines before are done. `number` counts from 1. */
  format: (result: Result, number: number) => string;
}

/** The results up to the first bad line. */
async function convertAll<Result>(lines: Line[], { convert }: LineFilter<Result>) {
  const pending = lines.map(async (line) => ({ number: line.number, result: await convert(decodeLine(line)) }));
  // Only the first failure is reported.
  void Promise.allSettled(pending);
  const done = [];
  try {
    for (const line of pending) done.push(await line);
    return { done };
  } catch (cause) {
    return { done, failure: new Error(`line ${lines[done.length]?.number ?? 0}`, { cause }) };
  }
}

/** Streams standard input to standard output. Stops at a bad line, after all that came before it. */
export async function filterLines<Result>(jobs: number, filter: LineFilter<Result>): Promise<void> {
  const batches = mapAhead(readLines(process.stdin), jobs, (lines) => convertAll(lines, filter));
  try {
    for await (const { done, failure } of batches) {
      await print(done.map(({ result, number }) => filter.format(result, number)).join(''));
      if (failure) throw failure;
      if (!process.stdout.isTTY) showProgress(`${done.at(-1)?.number ?? 0} lines done`);
    }
  } finally {
    process.stdin.destroy();
    clearProgress();
  }
}
