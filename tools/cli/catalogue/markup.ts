/** Cuts a cell into its words and the markup between them. The pieces, joined, are the cell again. */
import { decodeHTMLStrict } from 'entities';
import { Parser } from 'htmlparser2';

/** Elements that stand inside a sentence. Any other tag ends one. */
const INLINE = new Set(
  'a abbr b big cite del em font i ins mark q s small span strike strong sub sup time u'.split(' '),
);
/** Elements that are a word of their sentence, and stay as they are. */
const VERBATIM = new Set('code kbd samp var'.split(' '));
const NO_PROSE = new Set('iframe math noscript pre script style svg template textarea'.split(' '));
/** Inside these, a line break is only a space. */
const PARAGRAPH = /^(p|li|td|th|dd|h\d)$/;

const LINE_BREAK = /([\r\n]+)/;
/** WooCommerce writes a line break as a backslash and an n, and its descriptions hold WordPress's shortcodes. */
const WORDPRESS_BREAK = /([\r\n]+|\\{1,2}n|\[\/?[a-z][\w-]{0,60}(?: [^[\]=]{0,200}=[^[\]]{0,2000}| ?\/)?\])/;

export interface Piece {
  /** A `thing` is kept and belongs to its sentence. A `break` is kept and stands between sentences. */
  kind: 'text' | 'open' | 'close' | 'thing' | 'break';
  saved: string;
}

function kindOf(name: string, attributes: Record<string, string>): Piece['kind'] | 'skipped' {
  const isKept = attributes.translate === 'no' || /(^|\s)notranslate(\s|$)/.test(attributes.class ?? '');
  if (VERBATIM.has(name) || (isKept && INLINE.has(name))) return 'thing';
  if (isKept || NO_PROSE.has(name)) return 'skipped';
  return INLINE.has(name) ? 'open' : 'break';
}

export function splitMarkup(cell: string, isWordPress: boolean): Piece[] {
  const pieces: Piece[] = [];
  const open: ReturnType<typeof kindOf>[] = [];
  let [done, paragraphs, keptElements] = [0, 0, 0];
  /** What the parser passes over, such as a comment or a stray end tag, is a break. */
  const take = (kind: Piece['kind'], start = parser.startIndex, end = parser.endIndex + 1) => {
    if (start > done) pieces.push({ kind: 'break', saved: cell.slice(done, start) });
    if (end > Math.max(start, done)) pieces.push({ kind, saved: cell.slice(Math.max(start, done), end) });
    done = Math.max(done, start, end);
  };
  const handler = {
    onopentag(name: string, attributes: Record<string, string>) {
      const kind = kindOf(name, attributes);
      open.push(kind);
      if (PARAGRAPH.test(name)) paragraphs++;
      if (keptElements === 0) take(kind === 'skipped' ? 'break' : kind);
      if (kind === 'thing' || kind === 'skipped') keptElements++;
    },
    onclosetag(name: string, isImplied: boolean) {
      const kind = open.pop();
      if (PARAGRAPH.test(name)) paragraphs--;
      if (kind === 'thing' || kind === 'skipped') keptElements--;
      if (keptElements > 0 || isImplied) return;
      if (kind === 'thing') take('thing', done);
      else take(kind === 'open' ? 'close' : 'break');
    },
    ontext() {
      if (keptElements > 0) return;
      const text = cell.slice(parser.startIndex, parser.endIndex + 1);
      const parts = isWordPress || paragraphs === 0 ? text.split(isWordPress ? WORDPRESS_BREAK : LINE_BREAK) : [text];
      let start = parser.startIndex;
      parts.forEach((part, index) => take(index % 2 ? 'break' : 'text', start, (start += part.length)));
    },
  };
  const parser: Parser = new Parser(handler, { decodeEntities: false });
  parser.end(cell);
  take('break', done, cell.length);
  return pieces;
}

/** As a reader sees it, with a line for each paragraph. */
export function plainText(cell: string, isWordPress: boolean): string {
  const parts = splitMarkup(cell, isWordPress).map(({ kind, saved }) => {
    if (kind === 'text') return decodeHTMLStrict(saved).replace(/\s+/g, ' ');
    if (kind === 'thing') return decodeHTMLStrict(saved.replace(/<[^<>]*>/g, ''));
    return kind === 'break' ? '\n' : '';
  });
  const lines = parts.join('').split('\n');
  return lines
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter(Boolean)
    .join('\n');
}
