import { holdsLists, isOption, type Layout } from './columns.js';
import { guarded, unguarded } from './formulas.js';
import { descriptionOf, LIST_COMMA } from './products.js';
import { joined, translateMarkup } from './translate-markup.js';

export interface ProductContext {
  category: string;
  description: string;
}

export type TranslateInContext = (text: string, context: ProductContext) => Promise<string>;

/** By these, Shopify knows a product that has no variants. */
const NO_OPTION = /^(Default )?Title$/;
/** In characters, and more than a model is shown. */
const DESCRIPTION_START = 600;

/** Translates what stands between the separators, which `pattern` captures. */
function eachBetween(text: string, pattern: RegExp, translate: (item: string) => Promise<string>): Promise<string> {
  return joined(text.split(pattern).map((part, index) => (index % 2 ? part : translate(part))));
}

export async function translateCell(
  cells: string[],
  place: number,
  layout: Layout,
  category: string,
  translate: TranslateInContext,
): Promise<string> {
  const { shop, places } = layout;
  const cell = cells[place] ?? '';
  if (NO_OPTION.test(cell) && isOption(layout, place)) return cell;
  const isPath = place === places.category || place === places.categories;
  // Products share these, so each must have one translation in the whole file.
  const isShared = isPath || place === places.tags || place === places.type;
  const description = place === places.name ? descriptionOf(cells, layout).slice(0, DESCRIPTION_START) : '';
  const context = { category: isShared ? '' : category, description };

  const words = (text: string) => translateMarkup(text, shop === 'woocommerce', (part) => translate(part, context));
  const value = (text: string) => (isPath ? eachBetween(text, /(>)/, words) : words(text));
  const item = async (text: string) =>
    (await value(text.replaceAll('\\,', ','))).replaceAll(',', shop === 'woocommerce' ? '\\,' : '');

  const source = unguarded(cell);
  const translation = await (holdsLists(layout, place) ? eachBetween(source, LIST_COMMA, item) : value(source));
  if (translation === source && source !== cell) return cell;
  return guarded(translation, shop === 'shopify' && place === places.description);
}
