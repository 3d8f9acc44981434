/** The pieces of the benchmark's output, which docs/speed.md takes as it is. */
import type { Meter } from './measure.js';

export const megabytes = (bytes: number) => bytes / 1e6;

/** Three significant digits, but every digit of a larger number. */
export function figure(value: number): string {
  return value >= 99.95 ? Math.round(value).toLocaleString('en') : value.toPrecision(3);
}

export const boldIf = (isBold: boolean, text: string) => (isBold ? `**${text}**` : text);

/** Aligned as Prettier does it, so that it also reads in a terminal. */
export function printTable(header: string[], rows: string[][]): void {
  const widths = header.map((title, column) => Math.max(3, title.length, ...rows.map((r) => r[column]?.length ?? 0)));
  const line = (cells: string[]) =>
    `| ${widths.map((width, column) => (cells[column] ?? '').padEnd(width)).join(' | ')} |`;
  console.log(`${[header, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n')}\n`);
}

export function printHeading(title: string, ...sentences: string[]): void {
  console.log(`### ${title}\n\n${sentences.join(' ')}\n`);
}

export function describeMessages({ pack, workload: { messages, warmUp } }: Meter): string {
  const [tokens = 0] = pack.countTokens([messages]);
  return `${messages.length} messages of ${figure(tokens / messages.length)} tokens, after ${warmUp.length} untimed.`;
}
