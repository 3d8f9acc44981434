import { describeError } from '../../../web/src/errors.js';
import { defaultModels } from '../../../web/src/node/platform.js';
import { readRegistry, registryAddress, type Offer } from '../add/registry.js';
import { listPacks } from '../packs/read-index.js';
import { megabytes } from '../terminal/progress.js';
import { MODELS_OPTION, parse, REGISTRY_OPTION } from '../usage.js';

/** Nobody should wait long for a list. */
const PATIENCE_MS = 4000;

function printTable(table: string[][]): void {
  const width = (column: number) => Math.max(...table.map((row) => row[column]?.length ?? 0));
  for (const row of table) {
    const cells = row.map((cell, column) => cell.padEnd(width(column)));
    console.log(cells.join('  ').trimEnd());
  }
}

function printInstalled(models: string): void {
  const rows = listPacks(models).map(({ name, bytes, licence, directions }) => [
    name,
    megabytes(bytes),
    licence || 'unknown',
    directions.map(({ from, to }) => `${from}>${to}`).join(' '),
  ]);
  if (rows.length === 0) console.log(`${models} has no packs.`);
  else printTable([['Pack', 'Size', 'Licence', 'Directions'], ...rows]);
}

function printOffers(offers: Offer[]): void {
  const names = new Intl.DisplayNames('en', { type: 'language' });
  const tiers = (from: string, to: string) =>
    offers
      .filter((offer) => offer.from === from && offer.to === to)
      .map(({ tier, bytes }) => `${tier} ${megabytes(bytes)}`)
      .join(', ') || 'none';
  const tags = [...new Set(offers.flatMap(({ from, to }) => [from, to]))].filter((tag) => tag !== 'en').sort();
  const rows = tags.map((tag) => [tag, names.of(tag) ?? '', tiers(tag, 'en'), tiers('en', tag)]);
  console.log("\nOn offer from Mozilla's Firefox Translations, with 'sotto add TAG':");
  printTable([['Tag', 'Language', 'Into English', 'From English'], ...rows]);
}

export async function run(args: string[]): Promise<void> {
  const { values } = parse(args, { ...MODELS_OPTION, ...REGISTRY_OPTION }, false);
  const registry = registryAddress(values.registry);
  printInstalled(values.models ?? defaultModels());
  await readRegistry(registry, PATIENCE_MS).then(
    (offers) => printOffers(offers.filter(({ released }) => released)),
    (error: unknown) => console.error(`What is on offer could not be read from ${registry}: ${describeError(error)}`),
  );
}
