import { defaultModels } from '../../../web/src/node/platform.js';
import { megabytes } from '../progress.js';
import { listPacks } from '../read-index.js';
import { MODELS_OPTION, parse } from '../usage.js';

export function run(args: string[]): void {
  const { models = defaultModels() } = parse(args, MODELS_OPTION, false).values;
  const packs = listPacks(models);
  if (packs.length === 0) return console.log(`${models} has no packs. Add one, as in: sotto add google-t5/t5-small`);

  const rows = packs.map(({ name, bytes, licence, directions }) => [
    name,
    megabytes(bytes),
    licence || 'unknown',
    directions.map(({ from, to }) => `${from}>${to}`).join(' '),
  ]);
  const table = [['Pack', 'Size', 'Licence', 'Directions'], ...rows];
  const width = (column: number) => Math.max(...table.map((row) => row[column]?.length ?? 0));
  for (const row of table)
    console.log(
      row
        .map((cell, column) => cell.padEnd(width(column)))
        .join('  ')
        .trimEnd(),
    );
}
