/** Sets figures beside each other and beside their goals. One that misses its goal is bold. */
import { boldIf, figure, printTable } from './markdown.js';
import type { Run, Timing } from './measure.js';

export interface Comparison {
  /** Its name in the JSON. */
  key: string;
  label: string;
  /** Only a cost has one, and only costs get a ratio. */
  unit?: 'ms' | 'MB' | 'kB';
  ours: number;
  peer: number;
  /** How many times ours the peer's must be, or the most that ours may be. */
  goal?: { ratio: number } | { limit: number };
}

export function compareTimes(key: string, label: string, ours: Timing, peer: Timing, ratio?: number): Comparison {
  return { key, label, unit: 'ms', ours: ours.medianMs, peer: peer.medianMs, goal: ratio ? { ratio } : undefined };
}

/** What two runs show beyond their medians. */
export function compareRuns(ours: Run, peer: Run): Comparison[] {
  const rows: Comparison[] = [
    { key: 'p95', label: 'p95', unit: 'ms', ours: ours.p95Ms, peer: peer.p95Ms },
    { key: 'tokens', label: 'Tokens written a message', ours: ours.tokensPerCall, peer: peer.tokensPerCall },
  ];
  if (ours.chrf && peer.chrf) rows.push({ key: 'chrf', label: 'chrF', ours: ours.chrf, peer: peer.chrf });
  return rows;
}

function isMet({ ours, peer, goal }: Comparison): boolean {
  return !goal || ('ratio' in goal ? peer / ours >= goal.ratio : ours <= goal.limit);
}

function describe(line: Comparison): string {
  const both = `${figure(line.ours)} / ${figure(line.peer)}`;
  return line.unit ? `${both} = ${boldIf(!isMet(line), `${figure(line.peer / line.ours)}x`)}` : both;
}

function describeGoal({ goal }: Comparison): string {
  return !goal ? '' : 'ratio' in goal ? `${goal.ratio}x` : `at most ${figure(goal.limit)}`;
}

/** A column for each model. All have the same lines. */
export function printComparisons(peerName: string, byModel: Record<string, Comparison[]>): void {
  const columns = Object.values(byModel);
  const [lines = []] = columns;
  printTable(
    [`Sotto / ${peerName}`, ...Object.keys(byModel), ...(lines.some(({ goal }) => goal) ? ['Goal'] : [])],
    lines.map((line, index) => [
      line.unit ? `${line.label}, ${line.unit}` : line.label,
      ...columns.map((column) => describe(column[index] as Comparison)),
      describeGoal(line),
    ]),
  );
}

/** For the last line's JSON. */
export function byKey(comparisons: Comparison[]) {
  const entries = comparisons.map((line) => {
    const { key, unit, ours, peer, goal } = line;
    return [key, { unit, ours, peer, ratio: peer / ours, met: goal && isMet(line) }] as const;
  });
  return Object.fromEntries(entries);
}

/** `run` may take at most `factor` times as long as `base`, which is Sotto too. */
export interface Allowance {
  run: Run;
  base: Run;
  factor: number;
}

/** Sotto's own settings, one to a row. */
export function printSettings(title: string, runs: readonly Run[], allowances: Allowance[] = []): void {
  const judge = ({ run, base, factor }: Allowance) => {
    const times = run.medianMs / base.medianMs;
    return `${boldIf(times > factor, `${figure(times)}x`)} ${base.name} (at most ${factor}x)`;
  };
  const hasChrf = runs.some(({ chrf }) => chrf !== undefined);
  printTable(
    [title, 'Median, ms', 'p95, ms', ...(hasChrf ? ['chrF'] : []), ...(allowances.length > 0 ? ['Goal'] : [])],
    runs.map((run) => [
      run.name,
      ...[run.medianMs, run.p95Ms, ...(hasChrf ? [run.chrf ?? NaN] : [])].map(figure),
      allowances
        .filter((allowance) => allowance.run === run)
        .map(judge)
        .join(', '),
    ]),
  );
}
