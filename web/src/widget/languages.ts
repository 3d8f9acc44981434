import type { Languages } from '../history.js';

/** `pt` for `pt-BR`. */
export function baseLanguage(tag: string): string {
  return tag.replace(/[-_].*/, '').toLowerCase();
}

export function sameLanguage(one: string, other: string): boolean {
  return baseLanguage(one) === baseLanguage(other);
}

/** An attribute's value, unless it is blank. */
export function given(element: Element, name: string): string | undefined {
  return element.getAttribute(name)?.trim() || undefined;
}

/** What the page and the browser say, before the shopper has written or chosen anything. */
export function startingLanguages(element: Element): Languages {
  const page = element.closest('[lang]')?.getAttribute('lang') || undefined;
  const agent = given(element, 'shop-language') ?? page ?? 'en';
  // A page in the shop's own language says nothing about its visitor. One in another language was chosen.
  const chosen = page && !sameLanguage(page, agent) ? page : undefined;
  return { agent, customer: given(element, 'customer-language') ?? chosen ?? navigator.language };
}
