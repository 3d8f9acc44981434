/** `--explain` for people: each sentence's pool as a table, on standard error. */
import type { Candidate, Explanation } from '../../../web/src/explanation.js';
import type { JobResult } from '../../../web/src/host/engine.js';
import { clearProgress } from './progress.js';

function tableOf(candidates: Candidate[]): string[] {
  const isUsed = (name: string) => candidates.some(({ features }) => features[name] !== 0);
  const names = Object.keys(candidates[0]?.features ?? {}).filter(isUsed);
  const cells = [
    ['', 'origin', 'round', 'score', ...names],
    ...candidates.map(({ chosen, origin, round, score, features }) => [
      chosen ? '>' : '',
      origin,
      round,
      ...[score, ...names.map((name) => features[name] ?? 0)].map((value) => value.toFixed(2)),
    ]),
  ];
  const widthOf = (column: number) => Math.max(...cells.map((row) => row[column]?.length ?? 0));
  return cells.map((row, line) =>
    [...row.map((cell, column) => cell.padStart(widthOf(column))), candidates[line - 1]?.text ?? ''].join('  '),
  );
}

const describe = ({ source, reason, candidates }: Explanation) => [source, ...tableOf(candidates), reason, ''];

export function printExplanation({ explanation = [], confidence }: JobResult): void {
  clearProgress();
  console.error([...explanation.flatMap(describe), `Confidence: ${confidence.toFixed(2)}`].join('\n'));
}
