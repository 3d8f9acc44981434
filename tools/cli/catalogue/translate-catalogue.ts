/** Streams a catalogue's rows through the engine, some at a time. */
import type { Warning } from '../../../web/src/protocol.js';
import { clearProgress, showProgress } from '../progress.js';
import type { Catalogue, CatalogueRow } from './catalogue.js';
import { gatherer, type ProductContext, type TranslateTexts } from './gatherer.js';
import type { Output } from './output.js';
import { withCells } from './saved-rows.js';
import type { Survey } from './survey.js';
import { translateCell } from './translate-cell.js';

/** A batch ends at either. They bound the memory, and the work that a kill loses. */
const BATCH_ROWS = 256;
const BATCH_CHARACTERS = 64_000;

export interface Translator {
  translateTexts: TranslateTexts;
  warn: (warnings: Warning[], line: number) => void;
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

export async function translateCatalogue(
  { rows, layout, separator, mark }: Catalogue,
  { rowCount, distantCategories }: Survey,
  { translateTexts, warn }: Translator,
  output: Output,
): Promise<void> {
  const translateText = gatherer(translateTexts);
  const translateRow = async (row: CatalogueRow) => {
    const { line, cells, product } = row;
    const places = layout.translated.filter((place) => cells[place]);
    if (!product || places.length === 0) return { line, text: row.saved, warnings: [] };
    const warnings = new Set<Warning>();
    const translate = async (text: string, context: ProductContext) => {
      const result = await translateText({ text, ...context });
      for (const warning of result.warnings) warnings.add(warning);
      return result.text;
    };
    const category = product.category ?? distantCategories.get(product.parent ?? '') ?? '';
    const changes = places.map(
      async (place) => [place, await translateCell(cells, place, layout, category, translate)] as const,
    );
    return { line, text: withCells(row, separator, new Map(await Promise.all(changes))), warnings: [...warnings] };
  };

  let [read, done] = [0, 0];
  try {
    for await (const batch of inBatches(rows())) {
      const open = batch.slice(Math.max(0, output.rowsDone - read));
      const start = read === 0 && output.rowsDone === 0 ? mark : '';
      if (read === output.rowsDone && read > 0) console.error(`Going on after ${done} of ${rowCount} rows.`);
      read += batch.length;
      done += batch.filter(({ product }) => product).length;
      if (open.length === 0) continue;
      const results = await Promise.all(open.map(translateRow));
      for (const { warnings, line } of results) warn(warnings, line);
      await output.append(start + results.map(({ text }) => text).join(''), read);
      showProgress(`${done} of ${rowCount} rows (${Math.floor((100 * done) / Math.max(rowCount, 1))}%)`);
    }
    output.finish?.();
  } finally {
    clearProgress();
  }
}
