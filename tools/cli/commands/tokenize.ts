import { filterRows, textField } from '../filter-rows.js';
import { InstalledModels } from '../installed-models.js';
import { DIRECTION_OPTIONS, MODELS_OPTION, parse } from '../usage.js';

export async function run(args: string[]): Promise<void> {
  const { values } = parse(args, { ...MODELS_OPTION, ...DIRECTION_OPTIONS }, false);
  const models = new InstalledModels(values.models);
  await filterRows(values, async (direction, rows) => {
    const { engine, leg } = await models.loadDirect(direction);
    return rows.map((row) => ({ ids: engine.tokenize(leg, textField(row, 'source')) }));
  });
}
