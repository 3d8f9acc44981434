import type { Draft } from '../message.js';
import { bookmark } from './bookmarks.js';

const entries = bookmark('sessionStorage', ' sending');

/** The messages that were sent in this tab, and that the history may lack, oldest first. A photo is only an empty object. */
export function journalled(): Draft[] {
  return JSON.parse(entries.get() ?? '[]') as Draft[];
}

/** A write to the history takes a moment, and dies with its page. One to session storage does not. */
export function enterInJournal(draft: Draft): void {
  entries.set(JSON.stringify([...journalled(), draft]));
}

export function strikeFromJournal({ id }: Draft): void {
  const rest = journalled().filter((draft) => draft.id !== id);
  entries.set(rest[0] ? JSON.stringify(rest) : null);
}
