// Unlike JSON.parse, this library keeps the digits of a long id.
import { parse, stringify } from 'lossless-json';
import { withTurn, type MessageInContext, type Turn } from '../../web/src/context.js';
import type { Direction } from '../../web/src/protocol.js';
import { filterLines } from './filter-lines.js';
import { candidatesOf, contextOf, conversationOf, textField, type ContextOptions, type Row } from './row-fields.js';

type Options = Partial<Direction> & ContextOptions;
/** Gets many rows of one direction, and each one's message. Returns the fields to add to each. */
type Compute = (direction: Direction, messages: MessageInContext[], rows: Row[]) => Promise<Row[]>;

/** Consecutive rows of one conversation, or a row that stands alone. */
interface Thread {
  name: string | undefined;
  turns: Turn[];
  rows: Row[];
}

function parseRow(line: string): Row {
  let row: unknown;
  try {
    row = parse(line);
  } catch (error) {
    throw new Error('Each line must hold one whole JSON object', { cause: error });
  }
  if (!line.trimStart().startsWith('{')) throw new Error('Each line must hold one JSON object, in curly brackets');
  return row as Row;
}

/** `open` is the conversation that the rows before these ended in. */
function splitThreads(rows: Row[], open: Thread | undefined): Thread[] {
  const threads: Thread[] = open ? [{ ...open, rows: [] }] : [];
  for (const row of rows) {
    const name = conversationOf(row);
    if (name === undefined || name !== threads.at(-1)?.name) threads.push({ name, turns: [], rows: [] });
    threads.at(-1)?.rows.push(row);
  }
  return threads;
}

/** A turn depends on the translations before it, so a batch is the same turn of many conversations. */
async function computeTurn(threads: Thread[], turn: number, options: Options, compute: Compute): Promise<void> {
  const groups = new Map<string, { direction: Direction; members: { thread: Thread; row: Row }[] }>();
  for (const thread of threads) {
    const row = thread.rows[turn];
    if (!row) continue;
    const from = textField(row, 'source_lang', options.from);
    const to = textField(row, 'target_lang', options.to);
    const key = JSON.stringify([from, to]);
    const group = groups.get(key) ?? { direction: { from, to }, members: [] };
    group.members.push({ thread, row });
    groups.set(key, group);
  }
  for (const { direction, members } of groups.values()) {
    const rows = members.map(({ row }) => row);
    const messages = members.map(({ thread, row }) => ({
      text: textField(row, 'source'),
      candidates: candidatesOf(row),
      ...contextOf(row, thread.turns, options),
    }));
    const fields = await compute(direction, messages, rows);
    members.forEach(({ thread, row }, index) => {
      Object.assign(row, fields[index]);
      const said = { text: textField(row, 'source'), translation: textField(row, 'translation', '') };
      thread.turns = withTurn(thread.turns, { language: direction.from, ...said });
    });
  }
}

/** Streams JSON Lines through `compute`. `options` serves the rows that name no language or formality. */
export function filterRows(options: Options, compute: Compute): Promise<void> {
  let open: Thread | undefined;
  return filterLines(async (lines) => {
    const rows = lines.filter((line) => line.trim()).map(parseRow);
    const threads = splitThreads(rows, open);
    const longest = Math.max(...threads.map((thread) => thread.rows.length));
    for (let turn = 0; turn < longest; turn++) await computeTurn(threads, turn, options, compute);
    // Only now, since a batch that fails is tried again in halves.
    open = threads.at(-1);
    return rows.map((row) => stringify(row) as string);
  });
}
