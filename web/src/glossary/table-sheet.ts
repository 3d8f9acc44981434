/** Finds the header of a table, or does without one. */
import { languageOf, plainWords } from '../tables/headings.js';
import { isBlank, type Row } from '../tables/table.js';
import { hasLanguage, MAX_COLUMNS, readHeading, TOO_WIDE, type Column, type Sheet } from './columns.js';

interface Header extends Row {
  columns: Column[];
  /** How many languages and sides its columns of terms name. */
  sides: number;
}

const MAX_TITLE_ROWS = 20;
const NAME_THE_LANGUAGES = 'Head each column of terms with its language, such as en or German';

function asHeader(row: Row): Header {
  const columns = row.cells.slice(0, MAX_COLUMNS).map(readHeading);
  const sides = columns.flatMap((column) => (column.role === 'term' ? [column.language ?? column.side] : []));
  return { ...row, columns, sides: new Set(sides).size };
}

const count = ({ columns }: Header, ...roles: Column['role'][]) =>
  columns.filter(({ role }) => roles.includes(role)).length;
const countLanguages = ({ columns }: Header) => columns.filter(hasLanguage).length;

const widthOf = ({ cells }: Row) => cells.findLastIndex((cell) => !isBlank(cell)) + 1;
const endsInDirection = (row: Row) =>
  widthOf(row) === 4 && row.cells.slice(2, 4).every((cell) => languageOf(plainWords(cell)));

function findHeader(rows: Row[]): Header | undefined {
  const top = rows.slice(0, MAX_TITLE_ROWS + 1);
  // Where each row names its own languages, they head no column.
  const hasDirections = top.slice(-2).every(endsInDirection);
  const candidates = top.filter((row) => !hasDirections || !endsInDirection(row)).map(asHeader);
  const index = candidates.findIndex((row) => row.sides > 1 || (row.sides > 0 && count(row, 'keep', 'translate') > 0));
  const [first, next] = index < 0 ? [] : candidates.slice(index);
  // "Source, Target" may stand over "English, German".
  const isGroups = first && countLanguages(first) < 2 && count(first, 'language') === 0;
  if (first) return isGroups && next && next.sides > 1 && countLanguages(next) > 1 ? next : first;
  // One word is weak evidence, so it counts only where a table can start: at the top, or after an empty row.
  return candidates.find(
    (row, position) => count(row, 'term', 'keep') > 0 && candidates[position - 1]?.number !== row.number - 1,
  );
}

/** For `parseTable`. */
export function rateHeader(rows: Row[]): number {
  const header = findHeader(rows);
  return header ? 2 * (header.columns.length - count(header, 'unknown')) : 0;
}

/** One column is a list of names. Two are source and target, and two more may give their languages, as DeepL's do. */
function guessColumns(rows: Row[]): Column[] {
  if (rows.every((row) => widthOf(row) === 1)) return [{ role: 'keep' }];
  const sides = ['source', 'target'] as const;
  const terms = sides.map((side): Column => ({ role: 'term', side }));
  const wide = rows.find((row) => widthOf(row) > 2);
  if (!wide) return terms;
  if (endsInDirection(wide)) {
    return [...terms, ...sides.map((side): Column => ({ role: 'language', side }))];
  }
  throw new Error(`row ${rows[0]?.number ?? 1}: The table has no header. ${NAME_THE_LANGUAGES}`);
}

/** A list with a second column could be a list with notes, or pairs under a misspelt language. */
function requireKnownColumns(header: Header, body: Row[]): void {
  if (header.sides > 1 || count(header, 'keep', 'translate') > 0) return;
  const index = header.columns.findIndex(
    ({ role }, column) => role === 'unknown' && body.some(({ cells }) => !isBlank(cells[column] ?? '')),
  );
  if (index < 0) return;
  const cause = `Column ${index + 1}, "${header.cells[index]?.trim() ?? ''}", is neither a known language nor notes`;
  throw new Error(`row ${header.number}: ${cause}. ${NAME_THE_LANGUAGES}`);
}

/** An unquoted separator in a term shifts the cells after it. One in a note at the end of the row does no harm. */
function requireFit({ number, cells }: Row, columns: Column[]): void {
  const extra = cells.slice(columns.length).filter((cell) => !isBlank(cell));
  if (extra.length === 0) return;
  const followsComma = (cell: string) => cell.startsWith(' ');
  const shifted = cells.slice(0, columns.length).some(followsComma);
  if (columns.at(-1)?.role === 'note' && !shifted && extra.every(followsComma)) return;
  const cause = 'It has more cells than the header. Put a term that holds the separator in quotation marks';
  throw new Error(`row ${number}: ${cause}`);
}

export function tableSheet(rows: Row[]): Sheet {
  const wide = rows.find((row) => widthOf(row) > MAX_COLUMNS);
  if (wide) throw new Error(`row ${wide.number}: ${TOO_WIDE}`);
  const header = findHeader(rows);
  // Files that were joined repeat their header.
  const repeats = ({ cells }: Row) => header?.cells.every((heading, index) => heading === cells[index]);
  const body = rows.filter((row) => row.number > (header?.number ?? 0) && !repeats(row));
  const columns = header?.columns ?? guessColumns(body);
  if (header) requireKnownColumns(header, body);
  for (const row of body) requireFit(row, columns);
  return { columns, rows: body.map(({ number, cells }) => ({ place: `row ${number}`, cells })) };
}
