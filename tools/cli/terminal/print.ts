import { once } from 'node:events';

/** Characters. A write for each row would take as long as making it. */
const WRITE_LENGTH = 1 << 16;

/** Writes to standard output, and waits for a reader that is slower than we are. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** As JSON Lines. If `rows` fails, those before the failure are written. */
export async function printRows(rows: Iterable<object> | AsyncIterable<object>): Promise<void> {
  let text = '';
  try {
    for await (const row of rows) {
      text += `${JSON.stringify(row)}\n`;
      if (text.length < WRITE_LENGTH) continue;
      await print(text);
      text = '';
    }
  } finally {
    await print(text);
  }
}
