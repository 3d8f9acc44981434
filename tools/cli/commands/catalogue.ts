import { openCatalogue, type Catalogue } from '../catalogue/catalogue.js';
import { descriptionOf, plainField } from '../catalogue/products.js';
import { printRows } from '../terminal/print.js';
import { CATALOGUE_OPTIONS, parse, requireOne } from '../usage.js';

async function* listProducts({ layout, rows }: Catalogue) {
  for await (const { line, cells, product } of rows()) {
    if (!product || product.parent !== undefined) continue;
    const name = plainField(cells, layout, 'name').replaceAll('\n', ' ');
    const description = descriptionOf(cells, layout);
    if (name || description)
      yield { id: product.keys[0] ?? `line ${line}`, name, description, category: product.category };
  }
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parse(args, { ...CATALOGUE_OPTIONS, from: { type: 'string' } });
  const options = { encoding: values.encoding, from: values.from, categoryColumn: values['category-column'] };
  await printRows(listProducts(await openCatalogue(requireOne(positionals, 'catalogue'), options)));
}
