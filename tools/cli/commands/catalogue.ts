import { once } from 'node:events';
import { openCatalogue } from '../catalogue/catalogue.js';
import type { Field } from '../catalogue/columns.js';
import { plainText } from '../catalogue/markup.js';
import { field } from '../catalogue/products.js';
import { CATALOGUE_OPTIONS, parse, requireOne } from '../usage.js';

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parse(args, CATALOGUE_OPTIONS);
  const options = { encoding: values.encoding, categoryColumn: values['category-column'] };
  const { layout, rows } = await openCatalogue(requireOne(positionals, 'catalogue'), options);
  for await (const { line, cells, product } of rows()) {
    if (!product || product.parent !== undefined) continue;
    const text = (name: Field) => plainText(field(cells, layout, name), layout.shop === 'woocommerce');
    const row = {
      id: product.keys[0] ?? `line ${line}`,
      name: text('name').replaceAll('\n', ' '),
      description: [...new Set([text('summary'), text('description')])].filter(Boolean).join('\n'),
      category: product.category,
    };
    if (!row.name && !row.description) continue;
    if (!process.stdout.write(`${JSON.stringify(row)}\n`)) await once(process.stdout, 'drain');
  }
}
