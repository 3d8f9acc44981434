import type { Sender } from '../../history.js';
import { bookmark } from './bookmarks.js';

/** What one side has typed and not sent. It survives a change of page in the same tab. */
export class UnsentText {
  readonly #bookmark;
  #text: string;

  constructor(writer: Sender) {
    this.#bookmark = bookmark('sessionStorage', ` draft ${writer}`);
    this.#text = this.#bookmark.get() ?? '';
  }

  get text(): string {
    return this.#text;
  }

  set text(text: string) {
    this.#bookmark.set((this.#text = text));
  }
}
