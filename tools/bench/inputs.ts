/** Files for the commands, made of the workload's messages. */
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import type { Meter } from './measure.js';
import { inCheckout } from './paths.js';
import { toJsonLines } from './rows.js';
import { cycle, FROM, TO } from './workload.js';

const TURNS_A_CONVERSATION = 10;
const CATEGORIES = ['Clothing > Jackets', 'Home > Kitchen', 'Sports > Cycling'];

/** Writes inputs into one folder. Each method takes a count of messages, rows or products, and returns a path. */
export class Inputs {
  readonly #folder = inCheckout('build/bench/files');
  readonly #pairs: { source: string; reference: string }[];
  #count = 0;

  /** The references are the pack's own translations, which is all the same for the time. */
  constructor({ pack, workload: { batch } }: Meter) {
    rmSync(this.#folder, { recursive: true, force: true });
    mkdirSync(this.#folder, { recursive: true });
    this.#pairs = pack.translate(batch).map((reference, index) => ({ source: batch[index] as string, reference }));
  }

  /** Where nothing is yet. */
  newPath(extension = ''): string {
    return join(this.#folder, `${++this.#count}${extension}`);
  }

  lines(count: number): string {
    return this.#write(
      '.txt',
      this.#rows(count)
        .map(({ source }) => source)
        .join('\n'),
    );
  }

  /** With `translate`, the rows are a system's outputs. */
  chats(count: number, translate?: (reference: string) => string): string {
    const rows = this.#rows(count).map((row) => ({ ...row, translation: translate?.(row.reference) }));
    return this.#write('.jsonl', toJsonLines(rows));
  }

  chatTable(count: number): string {
    return this.#write('.csv', Papa.unparse(this.#rows(count)));
  }

  /** A product has a message for its name, and another for its description. */
  catalogue(count: number, side: 'source' | 'reference' = 'source'): string {
    const texts = this.#rows(2 * count).map((row) => row[side]);
    const products = cycle(CATEGORIES, count).map((category, index) => ({
      Title: texts[2 * index],
      'Body (HTML)': `<p>${texts[2 * index + 1] ?? ''}</p>`,
      'Product Category': category,
    }));
    return this.#write('.csv', Papa.unparse(products));
  }

  #rows(count: number) {
    return cycle(this.#pairs, count).map((pair, index) => ({
      conversation: Math.floor(index / TURNS_A_CONVERSATION),
      source_lang: FROM,
      target_lang: TO,
      ...pair,
    }));
  }

  #write(extension: string, text: string): string {
    const path = this.newPath(extension);
    writeFileSync(path, text);
    return path;
  }
}
