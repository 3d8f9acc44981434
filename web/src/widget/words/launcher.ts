import { baseLanguage } from '../languages.js';

/** The few words that every visitor loads: `open`, `unread` and `chat`. They are model-written, like the rest. */
const WORDS = new Map([
  ['ar', ['فتح الدردشة', 'ردود غير مقروءة:', 'الدردشة']],
  ['de', ['Chat öffnen', 'Ungelesene Antworten:']],
  ['es', ['Abrir el chat', 'Respuestas sin leer:']],
  ['fr', ['Ouvrir le chat', 'Réponses non lues :']],
  ['it', ['Apri la chat', 'Risposte non lette:']],
  ['nl', ['Chat openen', 'Ongelezen antwoorden:']],
  ['pl', ['Otwórz czat', 'Nieprzeczytane odpowiedzi:', 'Czat']],
  ['pt', ['Abrir o chat', 'Respostas não lidas:']],
]);

/** The owner's words: phrases by language tag, or under `*` for every language. */
export type OwnWords = Partial<Record<string, Partial<Record<string, string>>>>;

/** The JSON inside the element. The panel checks it, and tells the owner what is wrong. */
export function ownWordsText(element: Element): string {
  return element.querySelector('script[type="application/json"]')?.textContent ?? '{}';
}

export function wordsFor(own: OwnWords, tag: string) {
  return { ...own['*'], ...own[baseLanguage(tag)], ...own[tag] };
}

export function launcherLocale(element: Element, tag: string) {
  const builtIn = WORDS.get(baseLanguage(tag));
  const [open = 'Open chat', unread = 'Unread replies:', chat = 'Chat'] = builtIn ?? [];
  let own: ReturnType<typeof wordsFor> = {};
  try {
    own = wordsFor(JSON.parse(ownWordsText(element)) as OwnWords, tag);
  } catch {
    // The built-in words serve.
  }
  return { language: builtIn || own['open'] ? baseLanguage(tag) : 'en', words: { open, unread, chat, ...own } };
}
