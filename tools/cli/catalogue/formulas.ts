/** Spreadsheets run a cell that starts with one of these signs. An apostrophe before it makes it text. */
const FORMULA = /^[\s\p{Cc}\p{Cf}]*[-=+@－＝＋＠]/u;
const NUMBER = /^[-+]\d+([.,]\d+)?$/;

/** Takes off the apostrophe that an export has added. */
export function unguarded(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell;
}

/** In a cell that is shown as HTML, a character reference does the apostrophe's job, and no shopper sees it. */
export function guarded(text: string, isHtml: boolean): string {
  if (!FORMULA.test(text) || NUMBER.test(text)) return text;
  return isHtml ? text.replace(/^./su, (first) => `&#${first.codePointAt(0) as number};`) : `'${text}`;
}
