import { readFileSync } from 'node:fs';
import { inCheckout } from './paths.js';
import { parseRows, type Row } from './rows.js';

/** The direction of every model that is timed. */
export const FROM = 'en';
export const TO = 'de';

/** How many messages each part of a workload has. */
export interface Sizes {
  messages: number;
  warmUp: number;
  batch: number;
}

export interface Workload {
  /** Timed one at a time. */
  messages: string[];
  /** One for each message, or none at all. */
  references: string[] | undefined;
  /** Others than those that are timed, as far as the data has them. */
  warmUp: string[];
  /** Translated in one call. All differ, so that no engine can gain by remembering. */
  batch: string[];
}

function readRows(data: string | undefined): Row[] {
  if (data === undefined) {
    const lines = readFileSync(inCheckout('tools/bench/messages.txt'), 'utf8').split('\n');
    return lines.map((source) => ({ source }));
  }
  return parseRows(readFileSync(data, 'utf8'), data).filter(
    (row) => row.source_lang === FROM && row.target_lang === TO,
  );
}

const onOneLine = (text: string) => text.replace(/\s*[\r\n]\s*/g, ' ');

/** The first `count` items, from the start again if there are too few. */
export function cycle<Item>(items: readonly Item[], count: number): Item[] {
  return Array.from({ length: count }, (_, index) => items[index % items.length] as Item);
}

export function readWorkload(data: string | undefined, sizes: Sizes): Workload {
  const rows = readRows(data).filter((row) => row.source.trim() !== '');
  if (rows.length === 0) throw new Error(`${data ?? 'messages.txt'} has no rows from ${FROM} to ${TO}`);
  const sources = rows.map((row) => onOneLine(row.source));
  const timed = rows.slice(0, sizes.messages);
  const references = timed.flatMap(({ reference }) => (reference ? [onOneLine(reference)] : []));
  return {
    messages: sources.slice(0, timed.length),
    references: references.length === timed.length ? references : undefined,
    warmUp: cycle(sources.toReversed(), sizes.warmUp),
    batch: [...new Set(sources)].slice(0, sizes.batch),
  };
}
