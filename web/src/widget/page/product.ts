import { PRODUCT_FIELDS } from '../../options.js';
import { complain } from '../complain.js';
import { all, isEntity, LinkedData, type Entity } from './linked-data.js';

/** What a page sells. All of it is untrusted text. */
export interface PageProduct {
  name: string;
  brand?: string;
  sku?: string;
  category?: string;
  /** Its start. */
  description?: string;
  /** The page, without the query and fragment, which may hold a session's secrets. */
  url: string;
}

/** Far above a real name. A longer one is a description in the wrong place. */
const MAX_LENGTH = 300;
/** `/products/x` and its like in the widget's languages. */
const PRODUCT_PATH = /\/prod(ucts?|uits?|ukte?|u[ct]t?os?|ott[oi])\/[^/]+\/?$/;
const ENTITIES: Partial<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' };

/** One line of plain text. Shopify escapes its values for HTML, and WooCommerce does so twice. */
function plain(value: unknown): string {
  if (typeof value !== 'string') return '';
  return value
    .slice(0, 10 * MAX_LENGTH)
    .replace(/&(?:amp;)?(#x[\da-f]{1,5}|#\d{1,6}|\w+);/gi, (entity, name: string) =>
      name.startsWith('#') ? String.fromCodePoint(Number(`0${name.slice(1)}`)) : (ENTITIES[name] ?? entity),
    )
    .replace(/\s+/g, ' ')
    .trim();
}

const meta = (name: string) => document.querySelector<HTMLMetaElement>(`meta[property="${name}"]`)?.content;
const heading = () => plain(document.querySelector('main h1, h1:not(header *)')?.textContent);

/** What the page calls itself. */
function titles(): string[] {
  return [document.title, meta('og:title'), heading()].map(plain).filter(Boolean);
}

function isInTitle(name: string): boolean {
  const letters = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  return letters(name) !== '' && titles().some((title) => letters(title).includes(letters(name)));
}

/** Undefined if the product gives no address. One product has several paths, in collections and languages. */
function livesHere(product: Entity): boolean | undefined {
  const slug = (address: string) => address.replace(/\/?([?#].*)?$/s, '').replace(/.*\//s, '');
  const [offer] = all(product['offers']);
  const address = product['url'] ?? (isEntity(offer) ? offer['url'] : undefined);
  const canonical = document.querySelector<HTMLLinkElement>('link[rel="canonical"]')?.href;
  if (typeof address !== 'string') return undefined;
  return [location.href, canonical].some((page) => page && slug(page) === slug(address));
}

/** Themes also describe the products that a page merely features, and an app may leave the last page's behind. */
function fromLinkedData(data: LinkedData): Entity | undefined {
  const products = data.ofType(/\bProduct(Group)?$/);
  const nameOf = (product: Entity) => plain(data.textOf(product['name']));
  const named = products.filter((product) => isInTitle(nameOf(product)));
  const alone = new Set(products.map(nameOf)).size === 1;
  const product =
    products.find(livesHere) ??
    named.sort((one, other) => nameOf(other).length - nameOf(one).length)[0] ??
    products.find((one) => !titles()[0] || (alone && livesHere(one) !== false));
  const [variant] = all(product?.['hasVariant']).filter(isEntity);
  return product && Object.fromEntries(PRODUCT_FIELDS.map((key) => [key, data.textOf(product[key] ?? variant?.[key])]));
}

function fromOpenGraph(): Entity {
  return {
    name: stripSite(plain(meta('og:title'))),
    brand: meta('product:brand') ?? meta('og:brand'),
    sku: meta('product:retailer_item_id'),
    category: meta('product:category'),
    description: meta('og:description'),
  };
}

/** "Jacket – Shop" and "Jacket | Shop" name the shop too. A hyphen may as well lead to a colour, so it needs proof. */
function stripSite(title: string): string {
  const site = plain(meta('og:site_name'));
  return (site && title.endsWith(` - ${site}`) ? title.slice(0, -site.length - 3) : title).replace(
    / [|–—·] [^|–—·]*$/,
    '',
  );
}

/** WooCommerce describes no product that has no price, but still marks its page. */
function sellsOneProduct(): boolean {
  const marked = /^(og:)?product/.test(meta('og:type') ?? '') || document.querySelector('body.single-product');
  return Boolean(marked) || PRODUCT_PATH.test(location.pathname);
}

function fromOwner(attribute: string | undefined): Entity | undefined {
  if (!attribute?.startsWith('{')) return attribute ? { name: attribute } : undefined;
  try {
    const product = JSON.parse(attribute) as Entity;
    if (plain(product['name'])) return product;
  } catch {
    // The same advice serves.
  }
  complain('product must be a name, or JSON with a "name"');
  return undefined;
}

/** Each field is taken from the first source that has it. */
function merge(sources: (Entity | undefined)[]): Partial<PageProduct> {
  const fields = PRODUCT_FIELDS.map((key) => {
    const texts = sources.map((source) => plain(source?.[key]));
    const fitting = key === 'description' ? texts.map((text) => text.slice(0, MAX_LENGTH)) : texts;
    return [key, fitting.find((text) => text && text.length <= MAX_LENGTH)] as const;
  });
  return Object.fromEntries(fields.filter(([, text]) => text));
}

function fromPage(): Partial<PageProduct> {
  const data = new LinkedData();
  const described = fromLinkedData(data);
  if (!described && !sellsOneProduct()) return {};
  const crumbs = data.breadcrumbs().map(plain).filter(Boolean);
  // Some trails end with the product, and some with its category.
  const last = crumbs.at(-1) ?? '';
  const names = [plain(described?.['name']), ...titles(), ...titles().map(stripSite)].filter(Boolean);
  const name = !names[0] || names.includes(last) ? crumbs.pop() : undefined;
  const title = { name: heading() || stripSite(plain(document.title)) };
  return merge([described, { name, category: crumbs.join(' > ') }, fromOpenGraph(), title]);
}

/** The product that the owner's `attribute` names, or else that of the page as it is now. */
export function readProduct(attribute: string | undefined): PageProduct | undefined {
  const own = fromOwner(attribute);
  const { name, ...rest } = own ? merge([own]) : fromPage();
  return name ? { name, ...rest, url: location.origin + location.pathname } : undefined;
}
