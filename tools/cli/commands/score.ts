import { filterRows } from '../filter-rows.js';
import { InstalledModels } from '../installed-models.js';
import { textField, type Row } from '../row-fields.js';
import { MESSAGE_OPTIONS, parse, readContextOptions } from '../usage.js';

function readTarget(row: Row): string {
  const field = ['translation', 'reference'].find((name) => (row[name] ?? null) !== null);
  if (!field) throw new Error('The row has neither "translation" nor "reference"');
  return textField(row, field);
}

export async function run(args: string[]): Promise<void> {
  const { values } = parse(args, { ...MESSAGE_OPTIONS, pieces: { type: 'boolean' } }, false);
  const models = new InstalledModels(values.models);
  const { glossary } = await models.readData(values);
  await filterRows(readContextOptions(values), async (direction, messages, rows) => {
    const { engine, leg } = await models.loadDirect(direction);
    const pairs = messages.map((source, index) => ({ source, target: readTarget(rows[index] ?? {}) }));
    const scores = engine.score(leg, pairs);
    return pairs.map(({ source, target }, index) => ({
      log_probability: scores[index]?.logProbability,
      tokens: scores[index]?.tokens,
      ...(values.pieces && { pieces: scores[index]?.pieces.map((piece) => [piece.text, piece.logProbability]) }),
      warnings: engine.check(direction, source.text, target, glossary),
    }));
  });
}
