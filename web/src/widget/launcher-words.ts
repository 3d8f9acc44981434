/** The few words that every visitor loads. They are model-written, like the rest in words.ts. */
const en = { open: 'Open chat', chat: 'Chat', unread: 'Unread replies:' };

export type LauncherWords = typeof en;

const WORDS = new Map([['de', { open: 'Chat öffnen', chat: 'Chat', unread: 'Ungelesene Antworten:' }]]);

/** `pt` for `pt-BR`. */
export function baseLanguage(tag: string): string {
  return tag.replace(/[-_].*/, '').toLowerCase();
}

/** The words that a reader of `tag` is shown, and the language that they are in. */
export function chooseWords<Words>(tag: string, english: Words, others: Map<string, Words>) {
  const language = baseLanguage(tag);
  const words = others.get(language);
  return words ? { language, words } : { language: 'en', words: english };
}

export function launcherLocale(tag: string): { language: string; words: LauncherWords } {
  return chooseWords(tag, en, WORDS);
}
