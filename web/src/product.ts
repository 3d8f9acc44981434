import { requireObject, requireString } from './arguments.js';
import { PRODUCT_FIELDS, type Product } from './options.js';
import { MAX_TERM_LENGTH } from './protocol.js';

/** A checked copy. It is frozen, since a change to one of its fields would go unnoticed. */
export function readProduct(product: Product | null | undefined): Readonly<Product> | undefined {
  if (product === undefined || product === null) return undefined;
  const copy: Product = {};
  for (const field of PRODUCT_FIELDS) {
    const value: unknown = requireObject(product, 'product')[field];
    if (value !== undefined && value !== null) copy[field] = requireString(value, `product.${field}`);
  }
  return Object.freeze(copy);
}

/** A page's title can be too long for a term. Nobody types such a name, so the chat goes on without it. */
export function protectedNames({ name = '', brand = '', sku = '' }: Product = {}): string[] {
  return [name.trim(), brand.trim(), sku.trim()].filter((text) => text && text.length <= MAX_TERM_LENGTH);
}
