import { withEngine } from '../engine/with-engine.js';
import { filterRows } from '../rows/filter-rows.js';
import { textField } from '../rows/row-fields.js';
import { MESSAGE_OPTIONS, parse, readContextOptions } from '../usage.js';

export async function run(args: string[]): Promise<void> {
  // It reads nothing but JSON Lines, and takes the option so that a line for `translate` works here too.
  const options = readContextOptions(parse(args, { ...MESSAGE_OPTIONS, jsonl: { type: 'boolean' } }, false).values);
  await withEngine({ ...options, isBrief: true }, (pool) =>
    filterRows(pool.jobs, options, async (direction, message, row) => ({
      inputs: await pool.ask('prepare', direction, { ...message, target: textField(row, 'reference', '') }),
    })),
  );
}
