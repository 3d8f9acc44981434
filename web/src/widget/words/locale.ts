import { complain } from '../complain.js';
import { baseLanguage } from '../languages.js';
import { isUnsure, type Message } from '../message.js';
import type { Words } from './en.js';
import { wordsFor, type OwnWords } from './launcher.js';
import { parseTag } from './tags.js';

/** What an owner can give, beside the panel's words. */
const OTHER_PHRASES = ['open', 'unread', 'chat', 'greeting', 'quickReplies'];

/** To add a language, add its file here, and its three words to launcher.ts. */
const FILES = new Map([
  ['ar', () => import('./ar.js')],
  ['de', () => import('./de.js')],
  ['es', () => import('./es.js')],
  ['fr', () => import('./fr.js')],
  ['it', () => import('./it.js')],
  ['nl', () => import('./nl.js')],
  ['pl', () => import('./pl.js')],
  ['pt', () => import('./pt.js')],
]);

/** By language. One that has no file, or whose file did not load, has the English ones. */
const loaded = new Map<string, { language: string; words: Words }>();

/** The words that a reader is shown, and the language that they are in, with the reader's region if it is theirs. */
export interface Locale {
  language: string;
  words: Words;
}

export async function loadWords(tag: string): Promise<void> {
  const language = baseLanguage(tag);
  if (loaded.has(language)) return;
  const file = await FILES.get(language)?.().catch((error: unknown) => {
    console.error(`Sotto: the words for "${language}" did not load, so the English ones are shown.`, error);
  });
  loaded.set(
    language,
    file ? { language, words: file.words } : { language: 'en', words: (await import('./en.js')).words },
  );
}

/** Undefined until `loadWords` is done. */
export function localeFor(tag: string, own: OwnWords = {}): Locale | undefined {
  const builtIn = loaded.get(baseLanguage(tag));
  if (!builtIn) return undefined;
  const replaced = wordsFor(own, tag);
  const unknown = Object.keys(replaced).find((phrase) => !(phrase in builtIn.words) && !OTHER_PHRASES.includes(phrase));
  if (unknown) complain(`there is no phrase "${unknown}" to replace`);
  const brought = Object.keys(wordsFor({ ...own, '*': {} }, tag)).some((phrase) => phrase in builtIn.words);
  return {
    language: brought || builtIn.language === baseLanguage(tag) ? (parseTag(tag)?.baseName ?? 'en') : 'en',
    words: { ...builtIn.words, ...replaced },
  };
}

/** Puts values into a phrase's `{name}` places. */
export function fill(
  { language, words }: Locale,
  phrase: keyof Words,
  values: Record<string, number | string>,
): string {
  return words[phrase].replace(/\{(\w+)\}/g, (place, name: string) => {
    const value = values[name] ?? place;
    return typeof value === 'number' ? value.toLocaleString(language) : value;
  });
}

/** Says why a translation should not be trusted, or nothing. Its writer is not asked to compare it with the original. */
export function explainDoubts(
  { words }: Locale,
  translation: Pick<Message, 'warnings' | 'confidence'>,
  toWriter = false,
): string {
  const reasons = translation.warnings.map((warning) => words[warning]);
  if (!reasons[0] && isUnsure(translation)) reasons.push(words.unsure);
  return [...reasons, ...(toWriter || !reasons[0] ? [] : [words.compare])].join(' ');
}
