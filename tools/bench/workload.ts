import { readFileSync } from 'node:fs';
import { inCheckout } from './paths.js';
import { parseRows, type Row } from './rows.js';

/** The direction of every model that is timed. */
export const FROM = 'en';
export const TO = 'de';

/** Bergamot takes about this many calls to reach its speed. */
const WARM_UP_MESSAGES = 200;
const BATCH_MESSAGES = 500;

export interface Workload {
  /** Timed one at a time. */
  messages: string[];
  /** One for each message, or none at all. */
  references: string[] | undefined;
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

/** A `count` under 200 is for a quick look: it shortens the warm-up and the batch too. */
export function readWorkload(data: string | undefined, count: number): Workload {
  const rows = readRows(data).filter((row) => row.source.trim() !== '');
  if (rows.length === 0) throw new Error(`${data ?? 'messages.txt'} has no rows from ${FROM} to ${TO}`);
  const sources = rows.map((row) => onOneLine(row.source));
  const messages = sources.slice(0, count);
  const references = rows.slice(0, count).flatMap(({ reference }) => (reference ? [onOneLine(reference)] : []));
  const share = Math.min(1, count / WARM_UP_MESSAGES);
  const repeated = Array.from({ length: WARM_UP_MESSAGES }, () => messages).flat();
  return {
    messages,
    references: references.length === messages.length ? references : undefined,
    warmUp: repeated.slice(0, Math.round(WARM_UP_MESSAGES * share)),
    batch: [...new Set(sources)].slice(0, Math.round(BATCH_MESSAGES * share)),
  };
}
