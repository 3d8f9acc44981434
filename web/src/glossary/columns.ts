import type { Sides } from '../protocol.js';
import { languageOf, plainWords } from '../tables/headings.js';
import * as words from './words.js';

export type Side = keyof Sides;

export type Column =
  /** Terms. The heading gives their language, their side, or both. A vague one, such as "Name", gives neither. */
  | { role: 'term'; language?: string; side?: Side; vague?: boolean }
  /** Each row's own language for that side. */
  | { role: 'language'; side: Side }
  /** Marks the rows that are never translated, or lists such terms itself. */
  | { role: 'keep' }
  /** Marks those rows with a "no". */
  | { role: 'translate' }
  | { role: 'note' }
  | { role: 'unknown' };

/** A table, or a part of a JSON file, whose columns are known. `place` is what an error says, such as "row 7". */
export interface Sheet {
  columns: Column[];
  rows: { place: string; cells: string[] }[];
}

const MAX_HEADING_LENGTH = 60;
export const MAX_COLUMNS = 1000;
export const TOO_WIDE = `It has more than ${MAX_COLUMNS} columns, which is the limit`;

function sideOf(heading: string[]): Side | undefined {
  if (heading.some(words.isSource)) return 'source';
  return heading.some(words.isTarget) ? 'target' : undefined;
}

/** What a heading, or a key in JSON, says of its column. */
export function readHeading(heading: string): Column {
  if (heading.length > MAX_HEADING_LENGTH) return { role: 'unknown' };
  const beforeBracket = heading.replace(/[([].*/s, '');
  if (words.isDoNotTranslate(beforeBracket) || words.isKeep(beforeBracket)) return { role: 'keep' };
  if (words.isTranslate(beforeBracket)) return { role: 'translate' };
  const all = plainWords(heading.replace(/(?<=lang|language)[-_ ]?code/i, ''));
  if (all.some(words.isNote)) return { role: 'note' };

  const side = sideOf(all);
  const rest = all.filter((word) => !sideOf([word]) && !words.isTerm(word) && !words.isLanguage(word));
  // The bracket may say anything, as in "German (formal)".
  const language = languageOf(rest) ?? languageOf(plainWords(beforeBracket));
  if (language) return { role: 'term', language, side };
  if (rest.length > 0 || all.length === 0) return { role: 'unknown' };
  if (all.some(words.isLanguage)) return { role: 'language', side: side ?? 'target' };
  return { role: 'term', side: side ?? 'source', vague: !side };
}

export const hasLanguage = (column: Column) => column.role === 'term' && column.language !== undefined;

/** The tag of a language that a cell or a value names. */
export function requireLanguage(text: string): string {
  const language = text.length <= MAX_HEADING_LENGTH && languageOf(plainWords(text));
  if (!language) throw new Error(`"${text}" is not a known language. Write a tag such as en or pt-BR`);
  return language;
}

/** Runs `read`, and puts the place before the message of its error. */
export function at<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Error(place, { cause: error });
  }
}
