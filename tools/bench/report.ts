import type { Meter, Timing } from './measure.js';
import { FROM, TO } from './workload.js';

/** A line of a comparison. Less is better on both sides. */
export interface Comparison {
  /** Its name in the JSON. */
  key: string;
  label: string;
  unit: 'ms' | 'MB' | 'kB';
  ours: number;
  peer: number;
  /** How many times ours the peer's must be, or the most that ours may be. */
  bar: { ratio: number } | { limit: number };
}

/** What a comparison with a peer leaves for the last line of output. */
export interface Figures {
  /** The peer's median time over ours. */
  ratio: number;
  [figure: string]: unknown;
}

export const megabytes = (bytes: number) => bytes / 1e6;

/** Three significant digits, but every digit of a larger number. */
export function figure(value: number): string {
  return value >= 100 ? Math.round(value).toLocaleString('en') : value.toPrecision(3);
}

/** In Markdown, aligned so that it also reads in a terminal. */
export function printTable(header: string[], rows: string[][]): void {
  const widths = header.map((title, column) => Math.max(3, title.length, ...rows.map((r) => r[column]?.length ?? 0)));
  const line = (cells: string[]) =>
    `| ${widths.map((width, column) => (cells[column] ?? '').padEnd(width)).join(' | ')} |`;
  console.log(`${[header, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n')}\n`);
}

export function printHeading({ pack, workload: { messages, warmUp } }: Meter, runtime: string): void {
  console.log(`### ${pack.name}, ${FROM}-${TO}\n`);
  console.log(
    `${runtime}. A pack of ${figure(megabytes(pack.bytes))} MB. ${messages.length} messages of ` +
      `${figure(pack.countTokens(messages) / messages.length)} tokens on average, after ${warmUp.length} to warm up.\n`,
  );
}

/** `score` adds a column of chrF. Returns the same figures for the JSON. */
export function printTimings(title: string, timings: readonly Timing[], score?: (translations: string[]) => number) {
  const rows = timings.map(({ translations, ...timing }) => ({
    ...timing,
    tokensPerCall: timing.tokens / translations.length,
    chrf: score?.(translations),
  }));
  printTable(
    [title, 'Median, ms', 'p95, ms', 'Target tokens a call', 'Tokens a second', ...(score ? ['chrF'] : [])],
    rows.map((row) => [
      row.name,
      ...[row.medianMs, row.p95Ms, row.tokensPerCall, row.tokensPerSecond].map(figure),
      row.chrf?.toFixed(1) ?? '',
    ]),
  );
  return rows;
}

export function compareTimes(key: string, label: string, ours: Timing, peer: Timing, ratio: number): Comparison {
  return { key, label, unit: 'ms', ours: ours.medianMs, peer: peer.medianMs, bar: { ratio } };
}

/** `ours` may take at most `factor` times as long as `base`, which is Sotto too. */
export function atMost(key: string, ours: Timing, base: Timing, factor: number): Comparison {
  const label = `${ours.name}, beside ${base.name.toLowerCase()}`;
  return { ...compareTimes(key, label, ours, base, 1), bar: { limit: base.medianMs * factor } };
}

function judge({ unit, ours, peer, bar }: Comparison): { bar: string; met: boolean } {
  if ('ratio' in bar) return { bar: `${bar.ratio}x`, met: peer / ours >= bar.ratio };
  return { bar: `at most ${figure(bar.limit)} ${unit}`, met: ours <= bar.limit };
}

/** Returns the same figures for the JSON. */
export function printComparisons(peerName: string, comparisons: Comparison[]) {
  const lines = comparisons.map((line) => ({ ...line, ratio: line.peer / line.ours, ...judge(line) }));
  printTable(
    [`Against ${peerName}`, 'Sotto', peerName, 'Ratio', 'Bar', 'Met'],
    lines.map(({ label, unit, ours, peer, ratio, bar, met }) => [
      label,
      `${figure(ours)} ${unit}`,
      `${figure(peer)} ${unit}`,
      `${figure(ratio)}x`,
      bar,
      met ? 'yes' : 'no',
    ]),
  );
  return Object.fromEntries(
    lines.map(({ key, unit, ours, peer, ratio, met }) => [key, { unit, ours, peer, ratio, met }]),
  );
}
