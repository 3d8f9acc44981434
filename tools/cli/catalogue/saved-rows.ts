/** Streams a table's rows, each with the text that it was saved as, so that what is not translated is copied exactly. */
import { splitCells, UNCLOSED_QUOTE } from '../../../web/src/tables/table.js';

/** In characters. It leaves room for pictures inside a description, and bounds what an unclosed quote can take. */
const MAX_ROW_LENGTH = 1 << 24;
/** Each of these costs a kilobyte on its way to the engine, and nested tags take the parser quadratic time. */
const PIECE_START = /[<[]|\r\n?|\n|\\n/g;
const MAX_PIECES = 50_000;
const LINE_END = /\r\n?|\n/g;
const LINE = /[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g;

export interface SavedRow {
  /** Where it starts, from 1. */
  line: number;
  cells: string[];
  /** With its quotes and its line end. */
  saved: string;
}

const count = (text: string, part: string) => (text.includes(part) ? text.split(part).length - 1 : 0);

function requireWithinLimits(saved: string, line: number): void {
  if (saved.length <= MAX_PIECES) return;
  const refuse = (limit: string) => {
    throw new Error(`line ${line}: The row is over the limit of ${limit}, or a quote is unclosed`);
  };
  if (saved.length > MAX_ROW_LENGTH) refuse(`${MAX_ROW_LENGTH} characters`);
  if (saved.split(PIECE_START, MAX_PIECES + 2).length > MAX_PIECES + 1) refuse(`${MAX_PIECES} tags and line breaks`);
}

function withSavedBreaks(cells: string[], saved: string): string[] {
  const ends = (saved.match(LINE_END) ?? []).values();
  return cells.map((cell) => cell.replaceAll('\n', () => ends.next().value as string));
}

/** The rows that are complete. The parser does not say where a row lies, but the line breaks in its cells do. */
function splitRows(text: string, separator: string, firstLine: number, isAll: boolean) {
  const lines = text.match(LINE) ?? [];
  // The last line may be cut, even between CR and LF.
  const whole = isAll ? lines : lines.slice(0, -1);
  const { data, errors } = splitCells(whole.join('').replace(LINE_END, '\n'), separator);
  const [error] = errors;
  const rows: SavedRow[] = [];
  let used = 0;
  for (const cells of data.slice(0, error?.row)) {
    if (used === whole.length) break;
    const line = firstLine + used;
    const breaks = cells.reduce((sum, cell) => sum + count(cell, '\n'), 0);
    const saved = whole.slice(used, (used += breaks + 1)).join('');
    requireWithinLimits(saved, line);
    rows.push({ line, saved, cells: breaks > 0 ? withSavedBreaks(cells, saved) : cells });
  }
  if (error && (isAll || error.code !== 'MissingQuotes'))
    throw new Error(`line ${firstLine + used}: ${UNCLOSED_QUOTE}`);
  return { rows, rest: lines.slice(used).join(''), line: firstLine + used };
}

export async function* readRows(pieces: AsyncIterable<string>, separator: string): AsyncGenerator<SavedRow> {
  let [rest, line, triedLength] = ['', 1, 0];
  for await (const piece of pieces) {
    rest += piece;
    // A long row is parsed again only when it has doubled, which keeps the time linear.
    if (rest.length < Math.min(2 * triedLength, MAX_ROW_LENGTH)) continue;
    const parsed = splitRows(rest, separator, line, false);
    yield* parsed.rows;
    ({ rest, line } = parsed);
    triedLength = rest.length;
    requireWithinLimits(rest, line);
  }
  yield* splitRows(rest, separator, line, true).rows;
}

/** The row as it was saved, but for the cells in `changes`, by their place. */
export function withCells({ cells, saved }: SavedRow, separator: string, changes: Map<number, string>): string {
  const [end = ''] = /\r?\n$|\r$/.exec(saved.slice(-2)) ?? [];
  const parts = saved.slice(0, saved.length - end.length).split(separator);
  const written = cells.map((cell, place) => {
    const original = parts.splice(0, count(cell, separator) + 1).join(separator);
    const changed = changes.get(place) ?? cell;
    return changed === cell ? original : `"${changed.replaceAll('"', '""')}"`;
  });
  return written.join(separator) + end;
}
