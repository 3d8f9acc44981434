import { withEngine } from '../engine/with-engine.js';
import { filterRows } from '../rows/filter-rows.js';
import { textField, type Row } from '../rows/row-fields.js';
import { MESSAGE_OPTIONS, parse, readContextOptions } from '../usage.js';

function readTarget(row: Row): string {
  const field = ['translation', 'reference'].find((name) => (row[name] ?? null) !== null);
  if (!field) throw new Error('The row has neither "translation" nor "reference"');
  return textField(row, field);
}

export async function run(args: string[]): Promise<void> {
  const options = readContextOptions(parse(args, { ...MESSAGE_OPTIONS, pieces: { type: 'boolean' } }, false).values);
  await withEngine(options, (pool) =>
    filterRows(pool.jobs, options, async (direction, message, row) => {
      const score = await pool.ask('score', direction, { ...message, target: readTarget(row) });
      return {
        log_probability: score.logProbability,
        tokens: score.tokens,
        ...(options.pieces && { pieces: score.pieces.map((piece) => [piece.text, piece.logProbability]) }),
        warnings: score.warnings,
      };
    }),
  );
}
