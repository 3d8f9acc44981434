import Papa from 'papaparse';

export interface Row {
  /** From 1. Empty rows count, and a cell with line breaks is in one row, as in a spreadsheet. */
  number: number;
  /** As they were saved, not trimmed. */
  cells: string[];
}

/** What a spreadsheet holds. It may save them all, empty or not. */
const MAX_ROWS = 1_048_576;
/** Enough to hold a title, export details and the header. */
export const FIRST_ROWS = 30;
/** In no text, so that each line is one cell. */
const NO_SEPARATOR = Papa.UNIT_SEP;
const SEPARATORS = [NO_SEPARATOR, '\t', ';', ',', '|'];
/** Not a hashtag, nor the "#" over the rows' numbers. */
export const COMMENT = /^#+ +\S/;
const SEP_LINE = /^"?sep=(.)"?[\t;,]*$/i;

export const UNCLOSED_QUOTE =
  'A cell starts with a quotation mark and does not end with one. Double those that belong to the text';

export const isBlank = (cell: string) => cell.trim() === '';

/** A comment is prose, so a space follows each of its commas. "# of items,Anzahl" is a row. */
function isComment([first = '', ...rest]: string[]): boolean {
  return (COMMENT.test(first) || /^```\w* *$/.test(first)) && rest.every((cell) => /^( |$)/.test(cell));
}

/** People type a space after a separator, which would make the quotes that follow it part of the cell. */
function closeUpQuotes(text: string, separator: string): string {
  const quotedCell = new RegExp(`(^|[${separator}]) *("[^"]*(?:""[^"]*)*")`, 'gm');
  return text.includes(' "') ? text.replace(quotedCell, '$1$2') : text;
}

/** Every row of a text whose lines end in `\n`, or the first `limit`. */
export function splitCells(text: string, separator: string, limit = 0): Papa.ParseResult<string[]> {
  const options = { delimiter: separator, newline: '\n', preview: limit, fastMode: false } as const;
  return Papa.parse<string[]>(closeUpQuotes(text, separator), options);
}

function split(text: string, separator: string, limit: number) {
  const { data, errors } = splitCells(text, separator, limit);
  const rows = data
    .map((cells, index) => ({ number: index + 1, cells }))
    .filter(({ cells }) => !cells.every(isBlank) && !isComment(cells));
  return { rows, count: data.length, errors };
}

/** The parser's own guess counts cells only, so a title above the table, or commas in the notes, mislead it. */
function chooseSeparator(text: string, rateHeader: (rows: Row[]) => number): string {
  const rate = (separator: string) => {
    const { rows } = split(text.slice(0, 100_000), separator, FIRST_ROWS);
    const divided = rows.filter(({ cells }) => cells.length > 1).length / Math.max(rows.length, 1);
    return rateHeader(rows) + (separator === NO_SEPARATOR ? 0.5 : divided);
  };
  const rates = SEPARATORS.map(rate);
  return SEPARATORS[rates.indexOf(Math.max(...rates))] as string;
}

/**
 * A table's separator, and its text without Excel's `sep=` line. `rateHeader` gets the first rows as each separator would
 * split them, and returns a whole number that grows with the columns it knows.
 */
export function findSeparator(text: string, rateHeader: (rows: Row[]) => number): { separator: string; body: string } {
  const [firstLine = ''] = text.split('\n', 1);
  const stated = SEP_LINE.exec(firstLine)?.[1];
  const body = stated ? text.slice(firstLine.length) : text;
  return { separator: SEPARATORS.find((known) => known === stated) ?? chooseSeparator(body, rateHeader), body };
}

/** The rows of a CSV or TSV text, without empty rows, comments and the `sep=` line. */
export function parseTable(text: string, rateHeader: (rows: Row[]) => number): Row[] {
  const { separator, body } = findSeparator(text, rateHeader);
  const { rows, count, errors } = split(body, separator, MAX_ROWS + 2);
  // The end of the last line counts as a row.
  if (count > MAX_ROWS + 1) throw new Error(`It has more than ${MAX_ROWS} rows, which is the limit`);
  if (errors[0]) throw new Error(`row ${(errors[0].row ?? 0) + 1}: ${UNCLOSED_QUOTE}`);
  return rows;
}
