import { openCatalogue } from '../catalogue/catalogue.js';
import { descriptionOf, plainField } from '../catalogue/products.js';
import { print } from '../terminal/print.js';
import { CATALOGUE_OPTIONS, parse, requireOne } from '../usage.js';

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parse(args, { ...CATALOGUE_OPTIONS, from: { type: 'string' } });
  const options = { encoding: values.encoding, from: values.from, categoryColumn: values['category-column'] };
  const { layout, rows } = await openCatalogue(requireOne(positionals, 'catalogue'), options);
  for await (const { line, cells, product } of rows()) {
    if (!product || product.parent !== undefined) continue;
    const row = {
      id: product.keys[0] ?? `line ${line}`,
      name: plainField(cells, layout, 'name').replaceAll('\n', ' '),
      description: descriptionOf(cells, layout),
      category: product.category,
    };
    if (!row.name && !row.description) continue;
    await print(`${JSON.stringify(row)}\n`);
  }
}
