/** From a file's bytes to the terms that the engine takes. It is loaded only for a glossary. */
import type { Sides } from '../protocol.js';
import { fileText } from '../tables/file-text.js';
import { looksLikeJson, parseJson } from '../tables/json.js';
import { isBlank, parseTable } from '../tables/table.js';
import { readEntries } from './entries.js';
import { jsonSheets } from './json-sheets.js';
import { rateHeader, tableSheet } from './table-sheet.js';
import { TermBase, type Terms } from './term-base.js';

/** Throws a plain `Error` whose chain of causes gives the row and the fault. */
export function readGlossary(bytes: Uint8Array<ArrayBuffer>, defaults: Sides): Terms {
  const text = fileText(bytes);
  if (isBlank(text)) throw new Error('It is empty');
  const sheets = looksLikeJson(text) ? jsonSheets(parseJson(text)) : [tableSheet(parseTable(text, rateHeader))];
  const base = new TermBase();
  for (const sheet of sheets) for (const entry of readEntries(sheet, defaults)) base.add(entry);
  return base.finish();
}
