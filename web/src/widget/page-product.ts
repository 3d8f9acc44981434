/** What a page sells. All of it is untrusted text. */
export interface PageProduct {
  name: string;
  brand?: string;
  category?: string;
  /** The page, without the query and fragment, which may hold a session's secrets. */
  url: string;
}

/** Far above a real name. A longer one is a description in the wrong place. */
const MAX_NAME = 300;

type Entity = Partial<Record<string, unknown>>;

/** JSON-LD lets any value be a list of values. */
const all = (value: unknown): unknown[] => [value].flat();

const isEntity = (value: unknown): value is Entity => typeof value === 'object' && value !== null;

/** The entities that a page is about. Those deeper down, such as related products, are not. */
function entities(value: unknown): Entity[] {
  return all(value)
    .filter(isEntity)
    .flatMap((entity) => [entity, ...entities(entity['@graph']), ...entities(entity['mainEntity'])]);
}

function linkedData(): Entity[] {
  return [...document.querySelectorAll('script[type="application/ld+json"]')].flatMap(({ textContent }) => {
    try {
      return entities(JSON.parse(textContent));
    } catch {
      // One plug-in's broken block says nothing about the others.
      return [];
    }
  });
}

function fromLinkedData(): Entity | undefined {
  const page = linkedData();
  const product = page.find((entity) => all(entity['@type']).some((type) => /\bProduct(Group)?$/.test(String(type))));
  const nameOf = (value: unknown) => {
    const [first] = all(value);
    if (!isEntity(first)) return first;
    const target = first['@id'] && page.find((entity) => entity['@id'] === first['@id']);
    return first['@value'] ?? first['name'] ?? (isEntity(target) ? target['name'] : undefined);
  };
  return product && Object.fromEntries(['name', 'brand', 'category'].map((key) => [key, nameOf(product[key])]));
}

function fromOpenGraph(): Entity | undefined {
  const meta = (name: string) => document.querySelector<HTMLMetaElement>(`meta[property="${name}"]`)?.content;
  if (!/^(og:)?product/.test(meta('og:type') ?? '')) return undefined;
  return {
    name: meta('og:title'),
    brand: meta('product:brand') ?? meta('og:brand'),
    category: meta('product:category'),
  };
}

/** The product of the page as it is now, from its JSON-LD and then its Open Graph tags. */
export function readProduct(): PageProduct | undefined {
  const sources = [fromLinkedData(), fromOpenGraph()];
  const [name, brand, category] = ['name', 'brand', 'category'].map((key) =>
    sources
      .map((source) => source?.[key])
      .map((value) => (typeof value === 'string' ? value.replace(/\s+/g, ' ').trim() : ''))
      .find((text) => text && text.length <= MAX_NAME),
  );
  if (!name) return undefined;
  return { name, ...(brand && { brand }), ...(category && { category }), url: location.origin + location.pathname };
}
