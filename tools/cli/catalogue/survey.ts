/** Reads a catalogue through before any of it is translated, so that a fault in its last row costs no hours. */
import type { Catalogue } from './catalogue.js';

export interface Survey {
  rowCount: number;
  /** The categories of the products that do not stand just above their variants, by key. */
  distantCategories: Map<string, string>;
}

/** A part of a string keeps the whole in memory, and a copy does not. */
const detached = (text: string) => Buffer.from(text).toString();

export async function survey({ rows }: Catalogue): Promise<Survey> {
  let rowCount = 0;
  const distantCategories = new Map<string, string>();
  for await (const { product } of rows()) {
    if (product) rowCount++;
    if (product?.parent && product.category === undefined) distantCategories.set(detached(product.parent), '');
  }
  if (distantCategories.size === 0) return { rowCount, distantCategories };

  for await (const { product } of rows()) {
    if (!product?.category || product.parent !== undefined) continue;
    for (const key of product.keys)
      if (distantCategories.has(key)) distantCategories.set(key, detached(product.category));
  }
  return { rowCount, distantCategories };
}
