/** Lays out the shapes that a glossary takes in JSON as tables. */
import type { Sides } from '../protocol.js';
import { languageOf, plainWords } from '../tables/headings.js';
import {
  at,
  hasLanguage,
  MAX_COLUMNS,
  readHeading,
  requireLanguage,
  TOO_WIDE,
  type Column,
  type Sheet,
} from './columns.js';
import { tableSheet } from './table-sheet.js';

type Field = [key: string, value: unknown];

/** The keys under which a file with several parts holds its terms. */
const PART = /^(glossary|terms|entries|items|rows|data|translations|required|pairs)$/i;
/** The keys that describe such a file. */
const DETAIL = /^(\$schema|name|title|description|version|meta|metadata|languages|locales|tags)$/i;

const isRecord = (value: unknown): value is object => typeof value === 'object' && !!value && !Array.isArray(value);
const isNested = (value: unknown) => typeof value === 'object' && value !== null;

function toCell(value: unknown): string {
  if (Array.isArray(value) && !value.some(isNested)) return value.map(toCell).join('|');
  if (isNested(value)) throw new Error(`Expected a text, but found ${JSON.stringify(value).slice(0, 60)}`);
  return String((value as string | boolean | null) ?? '');
}

/** `{ term, translations: { de, fr } }` is the same as `{ term, de, fr }`. */
function flatten(record: object): Field[] {
  return Object.entries(record).flatMap(([key, value]): Field[] =>
    isRecord(value) && PART.test(key) ? Object.entries(value) : [[key, value]],
  );
}

function withLanguage(column: Column, sides: Sides): Column {
  return column.role === 'term' && column.side
    ? { ...column, language: column.language ?? sides[column.side] }
    : column;
}

function recordSheet(records: { place: string; fields: Field[] }[], sides: Sides): Sheet {
  const columns: Column[] = [];
  /** -1 for a key that says nothing. */
  const indexes = new Map<string, number>();
  const addColumn = (key: string) => {
    const column = withLanguage(readHeading(key), sides);
    indexes.set(key, column.role === 'unknown' ? -1 : columns.push(column) - 1);
    if (columns.length > MAX_COLUMNS) throw new Error(TOO_WIDE);
  };
  const readRecord = (fields: Field[]) => {
    const cells: string[] = [];
    const unknown: string[] = [];
    for (const [key, value] of fields) {
      if (!indexes.has(key)) addColumn(key);
      const index = indexes.get(key) ?? -1;
      if (index < 0) unknown.push(key);
      else if (columns[index]?.role !== 'note' || !isNested(value)) cells[index] = toCell(value);
    }
    const known = cells.filter((_, index) => columns[index]?.role !== 'note').length;
    if (unknown[0] !== undefined && known < 2) throw new Error(`"${unknown[0]}" is neither a known language nor notes`);
    return cells;
  };
  return { columns, rows: records.map(({ place, fields }) => ({ place, cells: at(place, () => readRecord(fields)) })) };
}

/** Names, records, or the rows of a table. */
function listSheets(list: unknown[], path: string, sides: Sides): Sheet[] {
  if (list.length > 0 && list.every(Array.isArray)) {
    const cellsOf = (row: unknown[], number: number) => at(`row ${number}`, () => row.map(toCell));
    const sheet = tableSheet(list.map((row, index) => ({ number: index + 1, cells: cellsOf(row, index + 1) })));
    return [{ ...sheet, columns: sheet.columns.map((column) => withLanguage(column, sides)) }];
  }
  const items = list.map((item, index) => ({ place: `${path}row ${index + 1}`, item }));
  const records = items.flatMap(({ place, item }) => (isRecord(item) ? [{ place, fields: flatten(item) }] : []));
  const names = items.flatMap(({ place, item }) => {
    if (Array.isArray(item)) throw new Error(`${place}: It is a list, and the other rows are not`);
    return isRecord(item) ? [] : [{ place, cells: [toCell(item)] }];
  });
  return [recordSheet(records, sides), { columns: [{ role: 'keep' }], rows: names }];
}

/** `{ parcel: 'Paket' }`, `{ parcel: { de: 'Paket' } }`, or `{ Acme: null }` for a name. */
function termSheet(terms: Field[], path: string, sides: Sides): Sheet {
  const translations = (value: unknown): Field[] => {
    if (isRecord(value)) return flatten(value);
    return value === null || typeof value === 'boolean' ? [['keep', value ?? true]] : [['target', value]];
  };
  const records = terms.map(([term, value]) => ({
    place: `${path}"${term}"`,
    fields: [['source', term], ...translations(value)] satisfies Field[],
  }));
  return recordSheet(records, sides);
}

/** `{ en: ['parcel'], de: ['Paket'] }`, or `{ de: { parcel: 'Paket' }, fr: { parcel: 'colis' } }`. */
function languageSheet(languages: Field[], path: string, sides: Sides): Sheet {
  const lengths = new Set(languages.map(([, terms]) => (Array.isArray(terms) ? terms.length : -1)));
  if (lengths.size > 1) throw new Error(`${path}The lists differ in length, so their terms cannot be paired`);
  const isList = !lengths.has(-1);
  const records = new Map<string, Field[]>();
  for (const [language, terms] of languages) {
    for (const [key, term] of Object.entries(terms as object)) {
      records.set(key, [...(records.get(key) ?? (isList ? [] : [['source', key]])), [language, term]]);
    }
  }
  const placeOf = (key: string) => path + (isList ? `row ${Number(key) + 1}` : `"${key}"`);
  return recordSheet(
    [...records].map(([key, fields]) => ({ place: placeOf(key), fields })),
    sides,
  );
}

/** "en-de" and "en>de" are directions. "de-CH" and "nl-be" are languages. */
function directionOf(key: string): Sides | undefined {
  const ends = key.split(/^[a-z]{2}[-_](?!be|ca)[a-z]{2}$/.test(key) ? /[-_]/ : /->|[>→:/]/);
  const [source, target] = ends.length === 2 ? ends.map((end) => languageOf(plainWords(end))) : [];
  return source && target && source !== target ? { source, target } : undefined;
}

const isLanguageKey = (key: string) => hasLanguage(readHeading(key));

/** Tells the term "data" or "polish" from the part of that name. */
function isTranslations(value: unknown): boolean {
  const fields = isRecord(value) && !Object.values(value).some(isNested) ? Object.keys(value) : [];
  return fields.some(isLanguageKey) && fields.every((key) => readHeading(key).role !== 'unknown');
}

function isPart([key, value]: Field): boolean {
  return isNested(value) && (PART.test(key) || !!directionOf(key) || isLanguageKey(key)) && !isTranslations(value);
}

const isNames = ([key, value]: Field) => Array.isArray(value) && (key === 'names' || readHeading(key).role === 'keep');

/** The languages that stand beside the parts, as in `{ sourceLanguage: 'en', terms }`. */
function statedSides(details: Field[], path: string): Sides {
  const sides: Sides = {};
  for (const [key, value] of details) {
    const side = /^(?:(source|src|from)|(target|tgt|to))[-_ ]?(lang|language|locale)?$/i.exec(key);
    if (side) sides[side[1] ? 'source' : 'target'] = at(path + key, () => requireLanguage(toCell(value)));
    else if (isNested(value) && !DETAIL.test(key)) {
      throw new Error(`${path}"${key}" is neither a known language, nor "terms" or "doNotTranslate"`);
    }
  }
  return sides;
}

function objectSheets(object: object, path: string, outer: Sides): Sheet[] {
  const fields: Field[] = Object.entries(object);
  const names = fields.filter(isNames).flatMap(([key, list]) => jsonSheets(list, `${path}${key}, `));
  const parts = fields.filter(isPart);
  const others = fields.filter((field) => !isNames(field) && !isPart(field));
  if (parts.length === 0) {
    const terms = others.filter(([key]) => names.length === 0 || !DETAIL.test(key));
    return [termSheet(terms, path, outer), ...names];
  }

  const sides = { ...outer, ...statedSides(others, path) };
  const isColumn = ([key, value]: Field) =>
    isLanguageKey(key) && !directionOf(key) && !Object.values(value as object).some(isRecord);
  const sheets = parts
    .filter((part) => !isColumn(part))
    .flatMap(([key, value]) => {
      const own = directionOf(key) ?? (isLanguageKey(key) ? { source: languageOf(plainWords(key)) } : {});
      return jsonSheets(value, `${path}${key}, `, { ...sides, ...own });
    });
  return [...sheets, languageSheet(parts.filter(isColumn), path, sides), ...names];
}

/** `path` starts the places of a part's rows, and `sides` has the languages that the parts around it have named. */
export function jsonSheets(value: unknown, path = '', sides: Sides = {}): Sheet[] {
  return Array.isArray(value) ? listSheets(value, path, sides) : objectSheets(value as object, path, sides);
}
