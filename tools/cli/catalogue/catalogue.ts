/** A product table on disk. It is read from its start each time, and never held in memory. */
import { statSync } from 'node:fs';
import { COMMENT, findSeparator, FIRST_ROWS, isBlank, splitCells } from '../../../web/src/tables/table.js';
import { findEncoding, readText } from '../encoding.js';
import { findLayout, rateHeader, type ColumnChoice, type Layout } from './columns.js';
import { readProduct, type Product } from './products.js';
import { readRows, type SavedRow } from './saved-rows.js';

/** Characters that hold the header and all above it. */
const HEAD_LENGTH = 100_000;
const BYTE_ORDER_MARK = '\ufeff';

export interface CatalogueRow extends SavedRow {
  /** Not for the header, a title, a comment or an empty row. */
  product?: Product;
}

export interface Catalogue {
  layout: Layout;
  separator: string;
  encoding: string;
  /** What a copy in UTF-8 starts with: a byte order mark, without which Excel misreads it, unless the file needed none. */
  mark: string;
  rows: () => AsyncGenerator<CatalogueRow>;
}

async function readHead(path: string, encoding: string): Promise<string> {
  let head = '';
  for await (const piece of readText(path, encoding)) if ((head += piece).length >= HEAD_LENGTH) break;
  if (isBlank(head)) throw new Error('It is empty');
  return head;
}

async function* withoutMark(pieces: AsyncIterable<string>, isMarked: boolean): AsyncGenerator<string> {
  for await (const piece of pieces) {
    yield isMarked ? piece.slice(1) : piece;
    isMarked = false;
  }
}

const countFilled = (cells: string[]) => cells.filter((cell) => !isBlank(cell)).length;

/** A title may be a word such as "Product", so the header is the row that names most columns, and then the fullest. */
function findHeader(rows: string[][], choice: ColumnChoice) {
  const rated = rows.map((headings, index) => ({ headings, index, rate: rateHeader(headings, choice) }));
  const [best] = rated.sort((a, b) => b.rate - a.rate || countFilled(b.headings) - countFilled(a.headings));
  return best ?? { headings: [], index: 0, rate: 0 };
}

function isProduct(cells: string[], { headings }: Layout): boolean {
  const filled = countFilled(cells);
  if (filled === 0 || (filled === 1 && COMMENT.test(cells[0] ?? ''))) return false;
  // Exports that were joined repeat their header.
  return !headings.every((heading, place) => heading === cells[place]?.replace(BYTE_ORDER_MARK, ''));
}

async function* readProducts(rows: AsyncIterable<SavedRow>, layout: Layout, header: number) {
  let index = 0;
  let previous: Product | undefined;
  for await (const row of rows) {
    if (index++ <= header || !isProduct(row.cells, layout)) {
      yield row;
      continue;
    }
    if (!row.cells.slice(layout.headings.length).every(isBlank)) {
      const advice = 'Put a text that holds the separator in quotation marks';
      throw new Error(`line ${row.line}: It has more cells than the header. ${advice}`);
    }
    const product = readProduct(row.cells, layout, previous);
    if (product.parent === undefined) previous = product;
    yield { ...row, product };
  }
}

/** Errors, also those of `rows`, name the file. */
export async function openCatalogue(
  path: string,
  options: ColumnChoice & { encoding?: string; from?: string },
): Promise<Catalogue> {
  try {
    if (!statSync(path).isFile()) throw new Error('It is not a file');
    const encoding = options.encoding ?? (await findEncoding(path, options.from));
    const head = await readHead(path, encoding);
    const isMarked = head.startsWith(BYTE_ORDER_MARK);
    const text = head.slice(Number(isMarked)).replace(/\r\n?/g, '\n');
    const cellsOf = (rows: { cells: string[] }[]) => rows.map(({ cells }) => cells);
    const { separator } = findSeparator(text, (first) => 2 * findHeader(cellsOf(first), options).rate);
    const { index, headings } = findHeader(splitCells(text, separator, FIRST_ROWS).data, options);
    const layout = findLayout(headings, options);
    const rows = async function* () {
      try {
        yield* readProducts(readRows(withoutMark(readText(path, encoding), isMarked), separator), layout, index);
      } catch (error) {
        throw new Error(path, { cause: error });
      }
    };
    return { layout, separator, encoding, mark: isMarked || !/^utf-?8$/i.test(encoding) ? BYTE_ORDER_MARK : '', rows };
  } catch (error) {
    throw new Error(path, { cause: error });
  }
}
