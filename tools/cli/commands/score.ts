import { filterRows, textField, type Row } from '../filter-rows.js';
import { InstalledModels } from '../installed-models.js';
import { DIRECTION_OPTIONS, MODELS_OPTION, parse } from '../usage.js';

function readPair(row: Row) {
  const field = ['translation', 'reference'].find((name) => (row[name] ?? null) !== null);
  if (!field) throw new Error('The row has neither "translation" nor "reference"');
  return { source: textField(row, 'source'), target: textField(row, field) };
}

export async function run(args: string[]): Promise<void> {
  const { values } = parse(args, { ...MODELS_OPTION, ...DIRECTION_OPTIONS }, false);
  const models = new InstalledModels(values.models);
  await filterRows(values, async (direction, rows) => {
    const { engine, leg } = await models.loadDirect(direction);
    const scores = engine.score(leg, rows.map(readPair));
    return scores.map(({ logProbability, tokens }) => ({ log_probability: logProbability, tokens }));
  });
}
