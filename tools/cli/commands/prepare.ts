import { filterRows } from '../filter-rows.js';
import { InstalledModels } from '../installed-models.js';
import { textField } from '../row-fields.js';
import { MESSAGE_OPTIONS, parse, readContextOptions } from '../usage.js';

export async function run(args: string[]): Promise<void> {
  // It reads nothing but JSON Lines, and takes the option so that a line for `translate` works here too.
  const { values } = parse(args, { ...MESSAGE_OPTIONS, jsonl: { type: 'boolean' } }, false);
  const models = new InstalledModels(values.models);
  const { glossary } = await models.readData(values);
  await filterRows(readContextOptions(values), async (direction, messages, rows) => {
    const { engine, leg } = await models.loadDirect(direction);
    return messages.map((message, index) => ({
      inputs: engine.prepare(leg, message, textField(rows[index] ?? {}, 'reference', ''), glossary),
    }));
  });
}
