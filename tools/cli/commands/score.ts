import { filterRows, textField, type Row } from '../filter-rows.js';
import { InstalledModels } from '../installed-models.js';
import { DIRECTION_OPTIONS, GLOSSARY_OPTION, MODELS_OPTION, parse } from '../usage.js';

function readPair(row: Row) {
  const field = ['translation', 'reference'].find((name) => (row[name] ?? null) !== null);
  if (!field) throw new Error('The row has neither "translation" nor "reference"');
  return { source: textField(row, 'source'), target: textField(row, field) };
}

export async function run(args: string[]): Promise<void> {
  const { values } = parse(args, { ...MODELS_OPTION, ...DIRECTION_OPTIONS, ...GLOSSARY_OPTION }, false);
  const models = new InstalledModels(values.models);
  const glossary = await models.readGlossary(values);
  await filterRows(values, async (direction, rows) => {
    const { engine, leg } = await models.loadDirect(direction);
    const pairs = rows.map(readPair);
    const scores = engine.score(leg, pairs);
    return pairs.map(({ source, target }, index) => ({
      log_probability: scores[index]?.logProbability,
      tokens: scores[index]?.tokens,
      warnings: engine.check(direction, source, target, glossary),
    }));
  });
}
