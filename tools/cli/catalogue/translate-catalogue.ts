/** Streams a catalogue's rows through the engine, some at a time. */
import type { Result, Warning } from '../../../web/src/protocol.js';
import { mapAhead } from '../engine/look-ahead.js';
import { clearProgress, showProgress } from '../terminal/progress.js';
import type { Catalogue, CatalogueRow } from './catalogue.js';
import type { Output } from './output.js';
import { withCells } from './saved-rows.js';
import type { Survey } from './survey.js';
import { translateCell, type ProductContext } from './translate-cell.js';

/** A batch ends at either. They bound the memory, and the work that a kill loses. */
const BATCH_ROWS = 256;
const BATCH_CHARACTERS = 64_000;

export interface Translator {
  translate: (text: string, context: ProductContext) => Promise<Pick<Result, 'text' | 'warnings'>>;
  warn: (warnings: Warning[], line: number) => void;
  /** How many threads it has to keep busy. */
  jobs: number;
}

async function* inBatches(rows: AsyncIterable<CatalogueRow>): AsyncGenerator<CatalogueRow[]> {
  let batch: CatalogueRow[] = [];
  let length = 0;
  for await (const row of rows) {
    length += row.saved.length;
    if (batch.push(row) < BATCH_ROWS && length < BATCH_CHARACTERS) continue;
    yield batch;
    [batch, length] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Variants repeat their product's texts, and products each other's paragraphs. */
function onceEach(translate: Translator['translate']): Translator['translate'] {
  const results = new Map<string, ReturnType<typeof translate>>();
  return (text, context) => {
    const key = JSON.stringify([text, context]);
    const result = results.get(key) ?? translate(text, context);
    results.set(key, result);
    return result;
  };
}

async function translateRow(
  row: CatalogueRow,
  { layout, separator }: Catalogue,
  { distantCategories }: Survey,
  translate: Translator['translate'],
) {
  const { line, cells, product } = row;
  const places = layout.translated.filter((place) => cells[place]);
  if (!product || places.length === 0) return { line, text: row.saved, warnings: [] };
  const warnings = new Set<Warning>();
  const translateText = async (text: string, context: ProductContext) => {
    const result = await translate(text, context);
    for (const warning of result.warnings) warnings.add(warning);
    return result.text;
  };
  const category = product.category ?? distantCategories.get(product.parent ?? '') ?? '';
  const changes = places.map(
    async (place) => [place, await translateCell(cells, place, layout, category, translateText)] as const,
  );
  // Sorted, since the threads finish in any order.
  return { line, text: withCells(row, separator, new Map(await Promise.all(changes))), warnings: [...warnings].sort() };
}

export async function translateCatalogue(
  catalogue: Catalogue,
  survey: Survey,
  translator: Translator,
  output: Output,
): Promise<void> {
  const { rowCount } = survey;
  let [read, products] = [0, 0];
  const batches = mapAhead(inBatches(catalogue.rows()), translator.jobs, async (batch) => {
    if (read === output.rowsDone && read > 0) console.error(`Going on after ${products} of ${rowCount} rows.`);
    const open = batch.slice(Math.max(0, output.rowsDone - read));
    read += batch.length;
    products += batch.filter(({ product }) => product).length;
    const translate = onceEach(translator.translate);
    const rows = open.map((row) => translateRow(row, catalogue, survey, translate));
    return { rowsDone: read, done: products, rows: await Promise.all(rows) };
  });

  let mark = output.rowsDone === 0 ? catalogue.mark : '';
  try {
    for await (const { rowsDone, done, rows } of batches) {
      if (rows.length === 0) continue;
      for (const { warnings, line } of rows) translator.warn(warnings, line);
      await output.append(mark + rows.map(({ text }) => text).join(''), rowsDone);
      mark = '';
      showProgress(`${done} of ${rowCount} rows (${Math.floor((100 * done) / Math.max(rowCount, 1))}%)`);
    }
    output.finish?.();
  } finally {
    clearProgress();
  }
}
