/** Decides which of a sheet's columns hold its terms, and in which languages. */
import type { Sides } from '../protocol.js';
import type { Column, Sheet } from './columns.js';

export type TermColumn = Column & { role: 'term'; index: number };

const baseOf = (tag: string) => tag.toLowerCase().split(/[-_]/)[0];

/** "ID" and "No." number the rows more often than they mean Indonesian and Norwegian. */
function isCounter({ language, index }: TermColumn, { rows }: Sheet): boolean {
  return (language === 'id' || language === 'no') && rows.every(({ cells }) => /\d|^\s*$/.test(cells[index] ?? ''));
}

/** "Name" or "Product" may head the terms, or a remark on them. The terms are next to their translations. */
function withoutRemarks(columns: TermColumn[]): TermColumn[] {
  const firstClear = columns.findIndex(({ vague }) => !vague);
  const hasSource = columns.some(({ side, vague }) => side === 'source' && !vague);
  const source = hasSource ? undefined : (columns[firstClear - 1] ?? columns.find(({ vague }) => vague));
  return columns.filter((column) => !column.vague || column === source);
}

/** The source comes first. A column that names only its side gets a language where that leaves no doubt. */
export function termColumns(sheet: Sheet, { source, target }: Sides): TermColumn[] {
  const columns = withoutRemarks(
    sheet.columns
      .flatMap((column, index) => (column.role === 'term' ? [{ ...column, index }] : []))
      .filter((column) => !isCounter(column, sheet)),
  );
  const named = columns.flatMap(({ language }) => (language ? [baseOf(language)] : []));
  const free = (...tags: (string | undefined)[]) => tags.find((tag) => tag && !named.includes(baseOf(tag)));
  const implied = {
    source: named.length === 0 ? source : free(source, 'en', named.length === 1 ? target : undefined),
    target: target && free(target, source),
  };
  return columns
    .flatMap((column, position) => {
      const language = column.language ?? implied[column.side ?? 'source'];
      // Beside several languages, "Source" says where a term comes from, unless it leads them and fills a gap.
      const isRemark = !column.language && named.length > 1 && (position > 0 || !language);
      return isRemark ? [] : [{ ...column, language }];
    })
    .sort((a, b) => Number(b.side === 'source') - Number(a.side === 'source'));
}
