import { withEngine } from '../engine/with-engine.js';
import { filterRows } from '../rows/filter-rows.js';
import { DIRECTION_OPTIONS, MODELS_OPTION, parse } from '../usage.js';

export async function run(args: string[]): Promise<void> {
  const { values } = parse(args, { ...MODELS_OPTION, ...DIRECTION_OPTIONS }, false);
  await withEngine({ ...values, isBrief: true }, (pool) =>
    filterRows(pool.jobs, values, async (direction, message) => ({
      ids: await pool.ask('tokenize', direction, message),
    })),
  );
}
