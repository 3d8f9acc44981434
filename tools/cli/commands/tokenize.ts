import { filterRows } from '../filter-rows.js';
import { InstalledModels } from '../installed-models.js';
import { DIRECTION_OPTIONS, MODELS_OPTION, parse } from '../usage.js';

export async function run(args: string[]): Promise<void> {
  const { values } = parse(args, { ...MODELS_OPTION, ...DIRECTION_OPTIONS }, false);
  const models = new InstalledModels(values.models);
  await filterRows(values, async (direction, messages) => {
    const { engine, leg } = await models.loadDirect(direction);
    return messages.map(({ text }) => ({ ids: engine.tokenize(leg, text) }));
  });
}
