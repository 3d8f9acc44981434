/** From a chat file's bytes, as JSON Lines, JSON or a table, to clean rows. */
import type { Direction } from '../../../web/src/protocol.js';
import { fileText } from '../../../web/src/tables/file-text.js';
import { looksLikeJson, parseJson } from '../../../web/src/tables/json.js';
import { isBlank, parseTable, type Row } from '../../../web/src/tables/table.js';
import { findLayout, readRow, type ChatRow, type Layout } from './fields.js';

const MAX_TITLE_ROWS = 20;
const NO_SOURCE = 'Head them "source" and their translations "reference"';

interface Entry {
  place: string;
  read: () => { cells: string[]; layout: Layout };
}

const rate = ({ places }: Layout) => Object.keys(places).length;

/** A title may have a word such as "Source" in it, so the row that names most fields is the header. */
function findHeader(rows: Row[]): { header: Row; layout: Layout } | undefined {
  const found = rows.slice(0, MAX_TITLE_ROWS + 1).map((header) => ({ header, layout: findLayout(header.cells) }));
  return found.filter(({ layout }) => rate(layout) > 0).sort((a, b) => rate(b.layout) - rate(a.layout))[0];
}

function* tableEntries(text: string): Generator<Entry> {
  const rows = parseTable(text, (first) => 2 * rate(findHeader(first)?.layout ?? findLayout([])));
  const found = findHeader(rows);
  if (found?.layout.places.source === undefined) throw new Error(`No header names the messages. ${NO_SOURCE}`);
  const { header, layout } = found;
  let breaksInCells = 0;
  for (const { number, cells } of rows) {
    const place = `line ${number + breaksInCells}`;
    breaksInCells += cells.join('').split('\n').length - 1;
    // Files that were joined repeat their header.
    if (number <= header.number || header.cells.every((heading, index) => heading === cells[index])) continue;
    const read = () => {
      // A single cell is a note or a total.
      const isCut = cells.length <= (layout.places.source ?? 0) && cells.filter((cell) => !isBlank(cell)).length > 1;
      if (isCut) throw new Error('It has fewer cells than the header');
      if (cells.slice(header.cells.length).every(isBlank)) return { cells, layout };
      throw new Error('It has more cells than the header. Put a text that holds the separator in quotation marks');
    };
    yield { place, read };
  }
}

/** A list is a category's path. */
function cellOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(cellOf).join(' > ');
  if (typeof value === 'object' && value !== null) throw new Error('A field holds an object where text belongs');
  return (value as string | boolean | null)?.toString() ?? '';
}

function readObject(object: unknown, layouts: Map<string, Layout>): ReturnType<Entry['read']> {
  if (typeof object !== 'object' || object === null || Array.isArray(object)) throw new Error('It is not an object');
  const keys = Object.keys(object);
  const layout = layouts.get(keys.join()) ?? findLayout(keys);
  layouts.set(keys.join(), layout);
  if (layout.places.source === undefined) throw new Error('It has no "source"');
  const used = Object.values(layout.places);
  return { cells: Object.values(object).map((value, place) => (used.includes(place) ? cellOf(value) : '')), layout };
}

function* jsonEntries(text: string): Generator<Entry> {
  const layouts = new Map<string, Layout>();
  if (text.trimStart().startsWith('[')) {
    for (const [index, object] of (parseJson(text) as unknown[]).entries()) {
      yield { place: `item ${index + 1}`, read: () => readObject(object, layouts) };
    }
    return;
  }
  // An object starts at the margin. It may have been spread over indented lines, or be followed by a comma.
  let line = 1;
  for (const part of text.split(/(?<=\n)(?=[^\s}"\]]|\s*\{.*\},?\s*$)/m)) {
    const first = line;
    line += part.split('\n').length - 1;
    if (isBlank(part) || /^(#|\/\/)/.test(part)) continue;
    yield { place: `line ${first}`, read: () => readObject(parseLine(part), layouts) };
  }
}

function parseLine(part: string): unknown {
  try {
    return parseJson(part.trimEnd().replace(/,$/, ''));
  } catch (error) {
    // eslint-disable-next-line preserve-caught-error -- its line is counted from this object, not from the file's start
    throw new Error((error as Error).message.replace(/^line \d+: /, ''));
  }
}

/** Each conversation's rows together, in their order. Throws an `Error` whose causes give the line and the fault. */
export function readChats(bytes: Uint8Array<ArrayBuffer>, defaults: Partial<Direction>): ChatRow[] {
  const text = fileText(bytes);
  if (isBlank(text)) throw new Error('It is empty');
  const conversations = new Map<unknown, ChatRow[]>();
  for (const { place, read } of looksLikeJson(text) ? jsonEntries(text) : tableEntries(text)) {
    let row: ChatRow | undefined;
    try {
      const { cells, layout } = read();
      row = readRow(cells, layout, defaults);
    } catch (error) {
      throw new Error(place, { cause: error });
    }
    if (!row) continue;
    const name = row.conversation ?? row;
    if (!conversations.has(name)) conversations.set(name, []);
    conversations.get(name)?.push(row);
  }
  return [...conversations.values()].flat();
}
