// The page's JSON-LD. All of it is untrusted, and any value may be missing or of any type.

export type Entity = Partial<Record<string, unknown>>;

/** JSON-LD lets any value be a list of values. */
export const all = (value: unknown): unknown[] => [value].flat();

export const isEntity = (value: unknown): value is Entity => typeof value === 'object' && value !== null;

/** The entities that a page is about. Those deeper down, such as related products, are not. */
function entities(value: unknown): Entity[] {
  return all(value)
    .filter(isEntity)
    .flatMap((entity) => [entity, ...['@graph', 'mainEntity', 'breadcrumb'].flatMap((key) => entities(entity[key]))]);
}

export class LinkedData {
  readonly #entities = [...document.querySelectorAll('script[type="application/ld+json"]')].flatMap((script) => {
    try {
      // Themes put a description's line breaks in as they are, and search engines forgive that.
      return entities(JSON.parse(script.textContent.replace(/[\t\n\r]/g, ' ')));
    } catch {
      // One plug-in's broken block says nothing about the others.
      return [];
    }
  });

  ofType(pattern: RegExp): Entity[] {
    return this.#entities.filter((entity) =>
      all(entity['@type']).some((type) => typeof type === 'string' && pattern.test(type)),
    );
  }

  /** The text of a value that is text, or a thing with a name, or a reference to one. */
  textOf(value: unknown): unknown {
    const [first] = all(value);
    if (!isEntity(first)) return first;
    const target = first['@id'] ? this.#entities.find((entity) => entity['@id'] === first['@id']) : undefined;
    return first['@value'] ?? first['name'] ?? target?.['name'];
  }

  /** The names of the first trail of breadcrumbs, without the home page's. */
  breadcrumbs(): unknown[] {
    const trail = this.ofType(/\bBreadcrumbList$/).find((list) => list['itemListElement']);
    const crumbs = all(trail?.['itemListElement']).filter(isEntity);
    return crumbs
      .sort((one, other) => Number(one['position']) - Number(other['position']))
      .filter(({ item }, index) => index > 0 || !isHome(isEntity(item) ? item['@id'] : item))
      .map((crumb) => crumb['name'] ?? (isEntity(crumb['item']) ? crumb['item']['name'] : undefined));
  }
}

/** A first crumb is the home page, unless its address goes on past the host and a language's folder. */
function isHome(address: unknown): boolean {
  return typeof address !== 'string' || /^(\w+:\/\/[^/]+)?(\/\w\w(-\w\w)?)?\/?$/.test(address);
}
