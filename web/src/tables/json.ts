// Unlike JSON.parse, this library refuses a key that has two values, and says where every fault is.
import { parse } from 'lossless-json';

/** Judged by the content, since a `Blob` has no name. A title such as "[Draft]" is not JSON. */
export function looksLikeJson(text: string): boolean {
  return /^\s*(\/[/*].*\s*)?(\{|\[\s*([[\]{"']|null\b|\d+,))/.test(text.slice(0, 1000));
}

/** Numbers are returned as they are written, as strings, which is what they are in a table. */
export function parseJson(text: string): unknown {
  try {
    return parse(text, null, { parseNumber: String });
  } catch (error) {
    if (error instanceof RangeError) throw new Error('It is nested too deeply', { cause: error });
    const [, cause, position] = /^(.*) at position (\d+)$/s.exec((error as Error).message) ?? [];
    if (!cause) throw new Error('It is not valid JSON', { cause: error });
    const line = text.slice(0, Number(position)).split('\n').length;
    // eslint-disable-next-line preserve-caught-error -- the message says all that the cause does
    throw new Error(`line ${line}: It is not valid JSON: ${cause}`);
  }
}
