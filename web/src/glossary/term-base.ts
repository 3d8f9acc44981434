import type { Entry, Term } from './entries.js';
import { Grid } from './grid.js';

/** A glossary as the engine takes it. `rows[i][j]` is a term in `languages[j]`, or ''. */
export interface Terms {
  languages: string[];
  rows: string[][];
  /** Never translated, in any language. */
  names: string[];
}

const MAX_TERMS = 1_000_000;

const fold = (text: string) => text.toLowerCase();

/** Collects entries, and refuses one that contradicts an earlier one. */
export class TermBase {
  readonly #grid = new Grid();
  /** Each with its place. */
  readonly #names = new Map<string, string>();
  /** The rows that start with a term, by that term in lower case. */
  readonly #byFirstTerm = new Map<string, { place: string; terms: Term[] }[]>();
  #count = 0;

  add(entry: Entry): void {
    this.#count += 'name' in entry ? 1 : entry.terms.length;
    if (this.#count > MAX_TERMS) throw new Error(`It has more than ${MAX_TERMS} terms, which is the limit`);
    if ('name' in entry) this.#names.set(entry.name, entry.place);
    else this.#addRow(entry.place, entry.terms);
  }

  finish(): Terms {
    for (const [name, place] of this.#names) {
      for (const row of this.#byFirstTerm.get(fold(name)) ?? []) {
        const other = row.terms[0]?.text === name && row.terms.find(({ text }) => text !== name);
        if (other)
          throw new Error(`${row.place}: "${name}" is "${other.text}", but in ${place} it is never translated`);
      }
    }
    return { ...this.#grid.finish(), names: [...this.#names.keys()] };
  }

  #addRow(place: string, terms: Term[]): void {
    this.#grid.add(place, terms);
    this.#requireConsistent(place, terms);
  }

  /** Two terms may share a translation, but a term may not have two. */
  #requireConsistent(place: string, terms: Term[]): void {
    const [first, ...translations] = terms as [Term, ...Term[]];
    const rows = this.#byFirstTerm.get(fold(first.text)) ?? [];
    const repeated = new Set<string>();
    for (const row of rows) {
      const [earlier, ...others] = row.terms as [Term, ...Term[]];
      if (earlier.language !== first.language) continue;
      for (const { language, text } of translations) {
        const other = others.find((term) => term.language === language)?.text;
        if (other === undefined) continue;
        // The brand "Apple" and the fruit "apple" are two terms.
        const isNameAndWord = earlier.text !== first.text && (other === earlier.text || text === first.text);
        if (fold(other) === fold(text)) repeated.add(language);
        else if (!isNameAndWord) {
          throw new Error(`${place}: "${first.text}" is "${text}" in ${language}, but ${row.place} says "${other}"`);
        }
      }
    }
    // A row that only repeats others is not listed, which keeps each list short.
    const isNew = translations.some(({ language }) => !repeated.has(language));
    if (isNew) this.#byFirstTerm.set(fold(first.text), [...rows, { place, terms }]);
  }
}
