import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/** Around text that was copied from a chat or a README. One inside a cell is that cell's own. */
const CODE_FENCE = /^(\s*)```\w* *(?=\n)|\n```\s*$/g;

/**
 * The text of a file in UTF-8 or marked UTF-16, with `\n` for every kind of line end. Bytes of another encoding become
 * U+FFFD, so that `requireDecoded` can name the cell, and they do no harm in a cell that nobody reads.
 */
export function fileText(bytes: Uint8Array<ArrayBuffer>): string {
  const text = legacyHookDecode(bytes);
  // eslint-disable-next-line no-control-regex -- workbooks are the usual mistake, and begin with control characters
  if (/[\0-\x08]/.test(text.slice(0, 12))) throw new Error('It is not UTF-8 text. Save it as "CSV UTF-8"');
  return text.replace(/\r\n?/g, '\n').replace(CODE_FENCE, '$1');
}

export function requireDecoded(cell: string): string {
  if (cell.includes('\ufffd')) throw new Error(`"${cell}" is not UTF-8. Save the file as "CSV UTF-8"`);
  return cell;
}
