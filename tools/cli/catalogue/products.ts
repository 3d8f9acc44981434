/** What a row says about its product. */
import { decodeHTMLStrict } from 'entities';
import { holdsLists, type Field, type Layout } from './columns.js';
import { unguarded } from './formulas.js';
import { plainText } from './markup.js';

/** WooCommerce puts a backslash before a comma that belongs to an item. */
export const LIST_COMMA = /((?<!\\),)/;
/** The shops' word for none, and the ids that Shopify and Google take in place of a path. */
const NO_PATH = /^(uncategori[sz]ed|unkategorisiert|non classé|sin categor\p{L}+|\d+|gid:.*|[a-z]{2}(-\d+)+)$/iu;

export interface Product {
  /** What its variants may call it. The first is its id. */
  keys: string[];
  /** Only for a variant, or a row with one more picture. */
  parent: string | undefined;
  /** A variant without one has its product's. Undefined if that product is not the one above it. */
  category: string | undefined;
}

function field(cells: string[], { places }: Layout, name: Field): string {
  return unguarded(cells[places[name] ?? -1] ?? '').trim();
}

export function plainField(cells: string[], layout: Layout, name: Field): string {
  return plainText(field(cells, layout, name), layout.shop === 'woocommerce');
}

/** As plain text, after WooCommerce's short description. */
export function descriptionOf(cells: string[], layout: Layout): string {
  const parts = (['summary', 'description'] as const).map((name) => plainField(cells, layout, name));
  return [...new Set(parts)].filter(Boolean).join('\n');
}

function categoryOf(cells: string[], layout: Layout): string {
  const sources: Field[] = ['category', 'categories', 'googleCategory'];
  // WooCommerce's type is "simple" or "variable".
  if (layout.shop !== 'woocommerce') sources.push('type');
  for (const source of sources) {
    const cell = decodeHTMLStrict(field(cells, layout, source));
    if (!cell) continue;
    const listed = holdsLists(layout, layout.places[source] ?? -1) ? cell.split(LIST_COMMA) : [cell];
    const paths = listed
      .map((path) => path.trim())
      .filter((path) => path && path !== ',' && !NO_PATH.test(path))
      .map((path) => path.split('>').map((level) => level.replaceAll('\\,', ',').trim()));
    // The deepest says most: a product is often also in "Sale".
    const [deepest] = paths.sort((a, b) => b.length - a.length);
    if (deepest) return deepest.join(' > ');
  }
  return '';
}

function kinship(cells: string[], layout: Layout, previous: Product | undefined): Omit<Product, 'category'> {
  const cell = (name: Field) => field(cells, layout, name);
  const handle = cell('handle');
  if (handle) {
    const isVariant =
      handle === previous?.keys[0] || ('name' in layout.places && !cell('name') && !cell('description'));
    return { keys: [handle], parent: isVariant ? handle : undefined };
  }
  const keys = [cell('sku'), cell('id'), cell('id') && `id:${cell('id')}`].filter(Boolean);
  // An export may leave out the type's column, or the parent's.
  const isVariation = 'type' in layout.places ? /\bvariation\b/i.test(cell('type')) : cell('parent') !== '';
  return { keys, parent: layout.shop === 'woocommerce' && isVariation ? cell('parent') : undefined };
}

/** `previous` is the last row above that was no variant. */
export function readProduct(cells: string[], layout: Layout, previous: Product | undefined): Product {
  const { keys, parent } = kinship(cells, layout, previous);
  const category = categoryOf(cells, layout);
  if (category || !parent) return { keys, parent, category };
  return { keys, parent, category: previous?.keys.includes(parent) ? previous.category : undefined };
}
