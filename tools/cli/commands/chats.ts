import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { readAtMost } from '../../../web/src/node/platform.js';
import type { ChatRow } from '../chats/fields.js';
import { readChats } from '../chats/read-chats.js';
import { DIRECTION_OPTIONS, parse, requireOne } from '../usage.js';

/** About a million turns. */
const MAX_BYTES = 256 << 20;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parse(args, DIRECTION_OPTIONS);
  const file = requireOne(positionals, 'chat file');
  let rows: ChatRow[];
  try {
    const bytes = await readAtMost(pathToFileURL(file), MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES)
      throw new Error(`It is over the limit of ${MAX_BYTES >> 20} MiB. Split it into several files`);
    rows = readChats(bytes, values);
  } catch (error) {
    throw new Error(file, { cause: error });
  }
  for (const row of rows) if (!process.stdout.write(`${JSON.stringify(row)}\n`)) await once(process.stdout, 'drain');
}
