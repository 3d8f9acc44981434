/** Says what each row of a sheet asks for. */
import { MAX_TERM_LENGTH, type Sides } from '../protocol.js';
import { requireDecoded } from '../tables/file-text.js';
import { at, requireLanguage, type Column, type Sheet } from './columns.js';
import { termColumns, type TermColumn } from './term-columns.js';
import { isDoNotTranslate, yesOrNo } from './words.js';

export interface Term {
  language: string;
  text: string;
}

/** Terms that translate each other, the one that was looked up first, or a name that is never translated. */
export type Entry = { place: string } & ({ terms: Term[] } | { name: string });

/** In lower case, "todo" and "null" are words in Spanish and German. */
const NO_TERM = /^([-–—?:]+|#?N\/A|n\/a|#NV|TBD|tbd|TODO|NULL)$/;
const SPREADSHEET_ERROR = /^#(ref|name|value|div\/0|num|null|spill|bezug|wert)[!?]$/i;
/** Not the semicolon of "&amp;". */
const BETWEEN_SYNONYMS = / ?(?:\||(?<!&#?\w{2,6});) ?/;
const INVISIBLE = /[\u00ad\u200b\ufeff]/g;

export interface CellRules {
  maxLength: number;
  /** It keeps its line breaks, and a semicolon in it is punctuation. */
  isProse: boolean;
}
export const TERM_CELLS: CellRules = { maxLength: MAX_TERM_LENGTH, isProse: false };
export const REPLY_CELLS: CellRules = { maxLength: 5000, isProse: true };

function tidy(cell = '', { isProse } = TERM_CELLS): string {
  const text = cell
    .replace(INVISIBLE, '')
    .replace(/\r\n?/g, '\n')
    .replace(isProse ? /[^\n\P{Cc}]/gu : /[\s\p{Cc}]/gu, ' ')
    .replace(/ +/g, ' ')
    .trim()
    .normalize();
  return NO_TERM.test(text) ? '' : text;
}

function requireTerm(text: string, { maxLength } = TERM_CELLS): string {
  if (text.length > maxLength) {
    throw new Error(`"${text.slice(0, 30)}…" has ${text.length} characters, and the limit is ${maxLength}`);
  }
  if (SPREADSHEET_ERROR.test(text)) throw new Error(`${text} is a spreadsheet's error, not a term`);
  return requireDecoded(text);
}

/** "parcel; package" is two terms with the same translations. Two translations of one term leave a doubt. */
function splitSynonyms(terms: Term[]): Term[][] {
  const [first, ...others] = terms as [Term, ...Term[]];
  const several = others.find(({ text }) => BETWEEN_SYNONYMS.test(text));
  if (several) throw new Error(`"${several.text}" is more than one translation of "${first.text}". Keep one`);
  return first.text
    .split(BETWEEN_SYNONYMS)
    .filter(Boolean)
    .map((text) => [{ ...first, text }, ...others]);
}

class RowReader {
  readonly #columns: Column[];
  readonly #termColumns: TermColumn[];
  /** The columns that mark rows, as opposed to those that list names. */
  readonly #marks: Set<number>;
  readonly #languages = new Map<string, string>();
  readonly #rules: CellRules;

  constructor(sheet: Sheet, defaults: Sides, rules: CellRules) {
    this.#rules = rules;
    this.#columns = sheet.columns;
    this.#termColumns = termColumns(sheet, defaults);
    const hasAnswers = (index: number) => sheet.rows.some(({ cells }) => yesOrNo(cells[index] ?? '') !== undefined);
    const isMark = ({ role }: Column, index: number) =>
      (role === 'keep' || role === 'translate') && this.#termColumns.length > 0 && hasAnswers(index);
    this.#marks = new Set(sheet.columns.flatMap((column, index) => (isMark(column, index) ? [index] : [])));
  }

  read(place: string, cells: string[]): Entry[] {
    const listed: string[] = [];
    const languages: Sides = {};
    let marked: boolean | undefined;
    for (const [index, saved] of cells.entries()) {
      const column = this.#columns[index];
      if (!column || column.role === 'term') continue;
      const cell = tidy(saved);
      if (!cell) continue;
      if (this.#marks.has(index)) marked = this.#isMarked(cell, column);
      else if (column.role === 'keep') listed.push(requireTerm(cell));
      else if (column.role === 'language') languages[column.side] = this.#language(cell);
      else if (isDoNotTranslate(cell)) marked ??= true;
    }
    const isList = this.#termColumns.length === 1 && this.#marks.size === 0;
    const entries = this.#readTerms(cells, languages, marked ?? isList);
    return [...entries, ...listed.map((name) => ({ name }))].map((entry) => ({ place, ...entry }));
  }

  #readTerms(cells: string[], languages: Sides, keep: boolean): ({ terms: Term[] } | { name: string })[] {
    const filled = this.#termColumns
      .map(({ index, language, side }) => ({
        language: (side && languages[side]) ?? language,
        text: requireTerm(tidy(cells[index], this.#rules), this.#rules),
      }))
      .filter(({ text }) => text);
    const isSame = (text: string) => text === '=' || isDoNotTranslate(text);
    const first = filled.find(({ text }) => !isSame(text))?.text;
    if (first === undefined) return [];
    for (const term of filled) if (isSame(term.text)) term.text = first;

    const other = filled.find(({ text }) => text !== first)?.text;
    const hasLanguages = filled.every(({ language }) => language);
    if (!other) {
      if (filled.length === 1 && !keep) return [];
      // A term that stays the same needs no languages.
      return [keep || !hasLanguages ? { name: first } : { terms: filled as Term[] }];
    }
    if (keep) throw new Error(`"${first}" is marked as never translated, and has the translation "${other}"`);
    if (hasLanguages && this.#rules.isProse) return [{ terms: filled as Term[] }];
    if (hasLanguages) return splitSynonyms(filled as Term[]).map((terms) => ({ terms }));
    throw new Error(`Nothing says in which languages "${first}" and "${other}" are. Name them, as in: en,de`);
  }

  #isMarked(cell: string, { role }: Column): boolean {
    const answer = yesOrNo(cell);
    if (answer === undefined) throw new Error(`"${cell}" does not say whether the term is translated. Write yes or no`);
    return role === 'keep' ? answer : !answer;
  }

  #language(cell: string): string {
    const language = this.#languages.get(cell) ?? requireLanguage(cell);
    this.#languages.set(cell, language);
    return language;
  }
}

export function* readEntries(sheet: Sheet, defaults: Sides, rules: CellRules): Generator<Entry> {
  const reader = new RowReader(sheet, defaults, rules);
  for (const { place, cells } of sheet.rows) yield* at(place, () => reader.read(place, cells));
}
