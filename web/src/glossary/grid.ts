import type { Term } from './entries.js';

const MAX_LANGUAGES = 100;
/** Where each row has its own languages, most cells are empty, and still take memory. */
const MAX_CELLS = 10_000_000;

/** Rows of texts, with a column for each language that any of them has. */
export class Grid {
  readonly #languages: string[] = [];
  readonly #rows: string[][] = [];

  add(place: string, terms: Term[]): void {
    const row: string[] = [];
    for (const { language, text } of terms) {
      const column = this.#column(language);
      if ((row[column] ??= text) !== text) {
        throw new Error(`${place}: Both "${row[column]}" and "${text}" are in the language ${language}. Keep one`);
      }
    }
    this.#rows.push(row);
    if (this.#rows.length * this.#languages.length > MAX_CELLS) {
      throw new Error(`Its rows times its languages are more than ${MAX_CELLS}, which is the limit`);
    }
  }

  finish(): { languages: string[]; rows: string[][] } {
    return { languages: this.#languages, rows: this.#rows.map((row) => this.#languages.map((_, i) => row[i] ?? '')) };
  }

  #column(language: string): number {
    if (!this.#languages.includes(language)) this.#languages.push(language);
    if (this.#languages.length > MAX_LANGUAGES) {
      throw new Error(`It has more than ${MAX_LANGUAGES} languages, which is the limit`);
    }
    return this.#languages.indexOf(language);
  }
}
