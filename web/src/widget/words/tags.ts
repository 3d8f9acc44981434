// What `Intl` knows of a language tag. A page may give a malformed one, which must not stop the chat.
import { baseLanguage } from '../languages.js';

const RIGHT_TO_LEFT = /[\p{sc=Arab}\p{sc=Hebr}\p{sc=Thaa}\p{sc=Syrc}\p{sc=Nkoo}\p{sc=Adlm}]/u;

export function parseTag(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag.replaceAll('_', '-'));
  } catch {
    return undefined;
  }
}

export function runsRightToLeft(tag: string): boolean {
  return /Arab|Hebr|Thaa|Syrc|Nkoo|Adlm/.test(parseTag(tag)?.maximize().script ?? '');
}

/** `auto` goes by the first letter, and would turn an Arabic sentence round that begins with a brand. */
export function directionOf(text: string, tag: string): 'rtl' | 'auto' {
  return RIGHT_TO_LEFT.test(text) && runsRightToLeft(tag) ? 'rtl' : 'auto';
}

/** Each key that is typed renders the list of languages, and looking a name up is slow. */
const names = new Map<string, string>();

/** The language's name for a reader of `reader`, by default in the language itself. */
export function nameOf(tag: string, reader = tag): string {
  const key = `${tag} ${reader}`;
  const name = names.get(key) ?? lookUp(tag, reader) ?? tag;
  names.set(key, name);
  return name;
}

function lookUp(tag: string, reader: string): string | undefined {
  const language = parseTag(baseLanguage(tag))?.language;
  return language && new Intl.DisplayNames([parseTag(reader) ?? 'en', 'en'], { type: 'language' }).of(language);
}
