/** From a file's bytes to the terms that the engine takes. It is loaded only for a glossary or a memory. */
import type { Sides } from '../protocol.js';
import { fileText } from '../tables/file-text.js';
import { looksLikeJson, parseJson } from '../tables/json.js';
import { isBlank, parseTable } from '../tables/table.js';
import type { Sheet } from './columns.js';
import { readEntries, REPLY_CELLS, TERM_CELLS, type CellRules, type Entry } from './entries.js';
import { jsonSheets } from './json-sheets.js';
import { collectReplies } from './reply-base.js';
import { rateHeader, tableSheet } from './table-sheet.js';
import { TermBase, type Terms } from './term-base.js';

function sheetsOf(text: string): Sheet[] {
  try {
    return looksLikeJson(text) ? jsonSheets(parseJson(text)) : [tableSheet(parseTable(text, rateHeader))];
  } catch (error) {
    // Only such files overflow the stack.
    if (error instanceof RangeError)
      throw new Error('It is nested too deeply, or a cell is too long', { cause: error });
    throw error;
  }
}

function* entriesOf(bytes: Uint8Array<ArrayBuffer>, defaults: Sides, cells: CellRules): Generator<Entry> {
  const text = fileText(bytes);
  if (isBlank(text)) throw new Error('It is empty');
  for (const sheet of sheetsOf(text)) yield* readEntries(sheet, defaults, cells);
}

/** Both throw a plain `Error` whose chain of causes gives the row and the fault. */
export function readGlossary(bytes: Uint8Array<ArrayBuffer>, defaults: Sides): Terms {
  const base = new TermBase();
  for (const entry of entriesOf(bytes, defaults, TERM_CELLS)) base.add(entry);
  return base.finish();
}

export function readMemory(bytes: Uint8Array<ArrayBuffer>, defaults: Sides): Terms {
  return collectReplies(entriesOf(bytes, defaults, REPLY_CELLS));
}
