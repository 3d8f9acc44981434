// Unlike JSON.parse, this library keeps the digits of a long id.
import { parse, stringify } from 'lossless-json';
import { withTurn, type MessageInContext, type Turn } from '../../../web/src/context.js';
import type { Direction } from '../../../web/src/protocol.js';
import { filterLines } from './filter-lines.js';
import { candidatesOf, contextOf, conversationOf, textField, type ContextOptions, type Row } from './row-fields.js';

/** The languages and the formality serve the rows that name none. */
interface Options extends Partial<Direction>, ContextOptions {
  /** The rows get their `translation` here, so a turn must wait for the one before it. */
  isTranslating?: boolean;
}

/** Returns the fields to add to the row. */
type Compute = (direction: Direction, message: MessageInContext, row: Row) => Promise<Row>;

/** The parser joins a text character by character, which takes 32 bytes for each until the text is copied. */
const compact = (_: string, value: unknown) =>
  typeof value === 'string' && value.length > 1000 ? structuredClone(value) : value;

function parseRow(line: string): Row {
  let row: unknown;
  try {
    row = parse(line, compact);
  } catch (error) {
    throw new Error('Each line must hold one whole JSON object', { cause: error });
  }
  if (!line.trimStart().startsWith('{')) throw new Error('Each line must hold one JSON object, in curly brackets');
  return row as Row;
}

/** Streams JSON Lines through `compute`. */
export function filterRows(jobs: number, options: Options, compute: Compute): Promise<void> {
  const waitsForTurns = options.isTranslating && !options['no-context'];
  let conversation: { name: string | undefined; turns: Promise<Turn[]> } | undefined;

  async function convert(line: string): Promise<Row | undefined> {
    if (!line.trim()) return undefined;
    const row = parseRow(line);
    const from = textField(row, 'source_lang', options.from);
    const to = textField(row, 'target_lang', options.to);
    const message = { text: textField(row, 'source'), candidates: candidatesOf(row) };
    const name = conversationOf(row);
    const before = name !== undefined && name === conversation?.name ? conversation.turns : Promise.resolve([]);

    const done = before.then(async (turns) =>
      Object.assign(row, await compute({ from, to }, { ...message, ...contextOf(row, turns, options) }, row)),
    );
    const after = Promise.all([before, waitsForTurns && done]).then(([turns]) => {
      const translation = typeof row.translation === 'string' ? row.translation : '';
      return withTurn(turns, { language: from, text: message.text, translation });
    });
    conversation = { name, turns: after };
    await Promise.all([done, after]);
    return row;
  }

  return filterLines(jobs, { convert, format: (row) => (row ? `${stringify(row) as string}\n` : '') });
}
