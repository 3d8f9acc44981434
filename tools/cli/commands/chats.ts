import { isUtf8 } from 'node:buffer';
import { statSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { readAtMost } from '../../../web/src/node/platform.js';
import type { ChatRow } from '../chats/fields.js';
import { readChats } from '../chats/read-chats.js';
import { findEncoding, readText } from '../encoding.js';
import { printRows } from '../terminal/print.js';
import { DIRECTION_OPTIONS, parse, requireOne } from '../usage.js';

/** About a million turns. */
const MAX_BYTES = 256 << 20;

/** Nothing if its encoding cannot be told. The reader then names the first cell that is not UTF-8. */
async function asUtf8(file: string, languages: (string | undefined)[]) {
  const language = languages.find((tag) => tag && !/^en\b/i.test(tag));
  const encoding = await findEncoding(file, language).catch(() => undefined);
  return encoding === undefined ? undefined : new TextEncoder().encode(await text(readText(file, encoding)));
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parse(args, DIRECTION_OPTIONS);
  const file = requireOne(positionals, 'chat file');
  let rows: ChatRow[];
  try {
    const bytes = await readAtMost(pathToFileURL(file), MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES)
      throw new Error(`It is over the limit of ${MAX_BYTES >> 20} MiB. Split it into several files`);
    const isOther = !isUtf8(bytes) && statSync(file).isFile();
    rows = readChats((isOther && (await asUtf8(file, [values.from, values.to]))) || bytes, values);
  } catch (error) {
    throw new Error(file, { cause: error });
  }
  await printRows(rows);
}
