import type { Languages } from '../conversation.js';
import { baseLanguage } from './words.js';

export interface Settings {
  languages: Languages;
  /** The address of the models folder; undefined for the one beside the script. */
  models: string | undefined;
}

export const ATTRIBUTES = ['shop-language', 'customer-language', 'models'];

export function readSettings(element: Element): Settings {
  const given = (name: string) => element.getAttribute(name)?.trim() || undefined;
  const page = element.closest('[lang]')?.getAttribute('lang') || undefined;
  const agent = given('shop-language') ?? page ?? 'en';
  // A page in the shop's own language says nothing about its visitor. One in another language was chosen.
  const chosen = page && baseLanguage(page) !== baseLanguage(agent) ? page : undefined;
  return {
    languages: { agent, customer: given('customer-language') ?? chosen ?? navigator.language },
    models: given('models'),
  };
}
