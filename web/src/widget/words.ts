/** The widget's own words. They are model-written. To add a language, add its entry to `WORDS`. */
const en = {
  open: 'Open chat',
  close: 'Close chat',
  chat: 'Chat',
  desk: 'Agent’s view',
  privacy: 'Translated on this device',
  messages: 'Messages',
  welcome: 'How can we help?',
  invitation: 'Write in your own language.',
  noMessages: 'No messages yet',
  earlier: 'Show earlier messages',
  you: 'You',
  customer: 'Customer',
  agent: 'Support',
  original: 'Original',
  translation: 'Translation',
  translating: 'Translating…',
  untranslated: 'Not translated',
  retry: 'Try again',
  message: 'Your message',
  reply: 'Your reply',
  send: 'Send',
  loading: 'Loading the translator',
  progress: '{loaded} of {total} MB',
  unavailable: 'Translation is unavailable. Messages are sent as you write them.',
  unsaved: 'This browser cannot save the chat. It will be gone when you leave the page.',
  tooLong: 'This message is too long. Please shorten it to {limit} characters.',
  clear: 'Clear history',
  clearQuestion: 'Delete all messages from this device?',
  clearFailed: 'The saved messages could not be deleted.',
  delete: 'Delete',
  cancel: 'Cancel',
};

export type Words = typeof en;

const de: Words = {
  open: 'Chat öffnen',
  close: 'Chat schließen',
  chat: 'Chat',
  desk: 'Support-Ansicht',
  privacy: 'Auf diesem Gerät übersetzt',
  messages: 'Nachrichten',
  welcome: 'Wie können wir helfen?',
  invitation: 'Schreiben Sie in Ihrer Sprache.',
  noMessages: 'Noch keine Nachrichten',
  earlier: 'Frühere Nachrichten anzeigen',
  you: 'Sie',
  customer: 'Kundin oder Kunde',
  agent: 'Kundenservice',
  original: 'Original',
  translation: 'Übersetzung',
  translating: 'Wird übersetzt …',
  untranslated: 'Nicht übersetzt',
  retry: 'Erneut versuchen',
  message: 'Ihre Nachricht',
  reply: 'Ihre Antwort',
  send: 'Senden',
  loading: 'Übersetzer wird geladen',
  progress: '{loaded} von {total} MB',
  unavailable: 'Die Übersetzung ist nicht verfügbar. Nachrichten werden unübersetzt gesendet.',
  unsaved: 'Dieser Browser kann den Chat nicht speichern. Beim Verlassen der Seite geht er verloren.',
  tooLong: 'Diese Nachricht ist zu lang. Bitte kürzen Sie sie auf {limit} Zeichen.',
  clear: 'Verlauf löschen',
  clearQuestion: 'Alle Nachrichten von diesem Gerät löschen?',
  clearFailed: 'Die gespeicherten Nachrichten konnten nicht gelöscht werden.',
  delete: 'Löschen',
  cancel: 'Abbrechen',
};

const WORDS = new Map([
  ['en', en],
  ['de', de],
]);

/** The words that a reader is shown, and the language that they are in. */
export interface Locale {
  language: string;
  words: Words;
}

/** `pt` for `pt-BR`. */
export function baseLanguage(tag: string): string {
  return tag.replace(/[-_].*/, '').toLowerCase();
}

export function localeFor(tag: string): Locale {
  const language = baseLanguage(tag);
  const words = WORDS.get(language);
  return words ? { language, words } : { language: 'en', words: en };
}

/** Puts numbers into a phrase's `{name}` places. */
export function fill({ language, words }: Locale, phrase: keyof Words, numbers: Record<string, number>): string {
  return words[phrase].replace(/\{(\w+)\}/g, (place, name: string) => numbers[name]?.toLocaleString(language) ?? place);
}
