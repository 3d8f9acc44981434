/** Far above the longest message in any encoding. It bounds the memory that a file with no line break can take. */
const MAX_LINE_BYTES = 1 << 24;
/** Few enough for steady output and progress. */
const MAX_BATCH_LINES = 256;

/** Windows PowerShell and Notepad's "Unicode" write UTF-16, and mark it. */
const ENCODING_BY_MARK: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

async function* asUtf8(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let decoder: TextDecoder | null | undefined;
  for await (const chunk of input) {
    if (decoder === undefined) {
      const encoding = ENCODING_BY_MARK[chunk.toString('hex', 0, 2)];
      decoder = encoding ? new TextDecoder(encoding) : null;
    }
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
}

export interface Line {
  /** From 1. */
  number: number;
  /** Not yet decoded, so that a wrong encoding is the fault of one line. */
  bytes: Buffer;
}

/** Yields all the lines that have arrived, and waits for no more: a file comes in batches, a dialogue line by line. */
export async function* readLines(input: AsyncIterable<Buffer>): AsyncGenerator<Line[]> {
  let count = 0;
  let rest = '';
  let afterReturn = false;
  const toLine = (text: string) => ({ number: ++count, bytes: Buffer.from(text, 'latin1') });
  for await (const chunk of asUtf8(input)) {
    // Latin-1 keeps each byte as one character. A CRLF may be cut between two chunks.
    const text: string = chunk.toString('latin1', afterReturn && chunk[0] === 0x0a ? 1 : 0);
    afterReturn = text.endsWith('\r');
    const [first = '', ...others] = text.split(/\r\n?|\n/);
    const lines = [rest + first, ...others];
    rest = lines.pop() ?? '';
    while (lines.length > 0) yield lines.splice(0, MAX_BATCH_LINES).map(toLine);
    if (rest.length > MAX_LINE_BYTES) break;
  }
  if (rest) yield [toLine(rest)];
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Drops a byte order mark. */
export function decodeLine({ bytes }: Line): string {
  if (bytes.length > MAX_LINE_BYTES) throw new Error(`It is longer than ${MAX_LINE_BYTES} bytes`);
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Error('It is not UTF-8. Save the file as UTF-8');
  }
}
