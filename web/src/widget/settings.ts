import type { Languages } from '../history.js';
import { baseLanguage } from './launcher-words.js';

export interface Settings {
  languages: Languages;
  /** The address of the models folder; undefined for the one beside the script. */
  models: string | undefined;
  /** The address of the glossary, if there is one. */
  glossary: string | undefined;
  /** The attributes that choose and set up a transport, by name. Undefined if there are none. */
  transport: Record<string, string> | undefined;
}

export function readSettings(element: Element): Settings {
  const given = (name: string) => element.getAttribute(name)?.trim() || undefined;
  const page = element.closest('[lang]')?.getAttribute('lang') || undefined;
  const agent = given('shop-language') ?? page ?? 'en';
  // A page in the shop's own language says nothing about its visitor. One in another language was chosen.
  const chosen = page && baseLanguage(page) !== baseLanguage(agent) ? page : undefined;
  // An empty one counts. It is a template's missing value, and to ignore it would leave messages with nobody.
  const transport = element.getAttributeNames().filter((name) => /^(chatwoot-|xmpp-|bot-|transport$)/.test(name));
  return {
    languages: { agent, customer: given('customer-language') ?? chosen ?? navigator.language },
    models: given('models'),
    glossary: given('glossary'),
    transport: transport[0] ? Object.fromEntries(transport.map((name) => [name, given(name) ?? ''])) : undefined,
  };
}
