import { chooseWords } from './launcher-words.js';
import type { Rendering } from './message.js';

/** The panel's words. They are model-written. To add a language, add it to `WORDS` here and in launcher-words.ts. */
const en = {
  close: 'Close chat',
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
  sending: 'Sending…',
  sent: 'Sent',
  sentAsWritten: 'Sent without translation',
  notSent: 'Not sent yet',
  refused: 'The shop could not accept this message',
  unreachable: 'The shop cannot be reached right now. We keep trying, and your messages are kept.',
  typing: 'Support is typing…',
  resolved: 'This conversation is resolved. You can still write to us.',
  deleted: 'This message was deleted.',
  away: 'Nobody is here right now.',
  leaveAddress: 'Write to us anyway, and leave your e-mail address for the answer.',
  addressLeft: 'We will answer here or at {email}.',
  answerTo: 'Please answer at {email}',
  email: 'E-mail address',
  leave: 'Leave address',
  hours: 'Opening hours',
  timeZone: 'Time zone: {name}',
  addPhoto: 'Add a photo',
  remove: 'Remove {name}',
  photoType: '{name} is not a kind of photo that can be sent.',
  photoSize: '{name} is too large. The limit is {limit} MB.',
  photoCount: 'A message can hold at most {limit} photos.',
  number: 'A number may be wrong in the translation.',
  negation: 'A “not” or “no” may have been lost in the translation.',
  term: 'A name or term may be wrong in the translation.',
  incomplete: 'Part of the message may be missing from the translation.',
  compare: 'Please compare it with the original.',
};

export type Words = typeof en;

const de: Words = {
  close: 'Chat schließen',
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
  sending: 'Wird gesendet …',
  sent: 'Gesendet',
  sentAsWritten: 'Ohne Übersetzung gesendet',
  notSent: 'Noch nicht gesendet',
  refused: 'Der Shop konnte diese Nachricht nicht annehmen',
  unreachable: 'Der Shop ist gerade nicht erreichbar. Wir versuchen es weiter, und Ihre Nachrichten bleiben erhalten.',
  typing: 'Der Kundenservice schreibt …',
  resolved: 'Dieses Gespräch ist abgeschlossen. Sie können uns weiterhin schreiben.',
  deleted: 'Diese Nachricht wurde gelöscht.',
  away: 'Gerade ist niemand da.',
  leaveAddress: 'Schreiben Sie uns trotzdem, und hinterlassen Sie Ihre E-Mail-Adresse für die Antwort.',
  addressLeft: 'Wir antworten hier oder an {email}.',
  answerTo: 'Bitte antworten Sie an {email}',
  email: 'E-Mail-Adresse',
  leave: 'Hinterlassen',
  hours: 'Servicezeiten',
  timeZone: 'Zeitzone: {name}',
  addPhoto: 'Foto hinzufügen',
  remove: '{name} entfernen',
  photoType: '{name} ist kein Foto, das gesendet werden kann.',
  photoSize: '{name} ist zu groß. Erlaubt sind {limit} MB.',
  photoCount: 'Eine Nachricht kann höchstens {limit} Fotos enthalten.',
  number: 'Eine Zahl könnte in der Übersetzung falsch sein.',
  negation: 'Ein „nicht“ oder „kein“ könnte in der Übersetzung fehlen.',
  term: 'Ein Name oder Begriff könnte in der Übersetzung falsch sein.',
  incomplete: 'Ein Teil der Nachricht könnte in der Übersetzung fehlen.',
  compare: 'Bitte vergleichen Sie mit dem Original.',
};

const WORDS = new Map([['de', de]]);

/** The words that a reader is shown, and the language that they are in. */
export interface Locale {
  language: string;
  words: Words;
}

export function localeFor(tag: string): Locale {
  return chooseWords(tag, en, WORDS);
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

/** Says why a translation should not be trusted. Its writer knows the original, and is not asked to compare. */
export function explainWarnings({ words }: Locale, warnings: Rendering['warnings'], toWriter = false): string {
  return [...warnings.map((warning) => words[warning]), ...(toWriter ? [] : [words.compare])].join(' ');
}
