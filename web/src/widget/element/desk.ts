import type { Sender } from '../../history.js';
import type { Chat } from '../chat.js';
import { View } from '../view/view.js';
import { createPlace } from './place.js';

/** The views that lie in the page, in place of the launcher. */
export class Desk {
  readonly element: HTMLElement;
  readonly #root: ShadowRoot;
  readonly #chat: Chat;
  #readers: Sender[] = [];
  #views: View[] = [];

  constructor(root: ShadowRoot, chat: Chat) {
    this.element = createPlace(root, 'div', 'desk');
    this.#root = root;
    this.#chat = chat;
    // These views are there from the start, so it is turning to one that shows intent.
    this.element.addEventListener('focusin', () => chat.prepare());
  }

  async show(readers: Sender[]): Promise<void> {
    if (!this.element.parentNode) this.#root.append(this.element);
    if (readers !== this.#readers) {
      this.#readers = readers;
      void this.update();
      this.#views = readers.map((reader) => new View(this.#chat, reader));
      this.element.replaceChildren(...this.#views.map(({ element }) => element));
    }
    await this.update();
  }

  async update(): Promise<void> {
    await Promise.all(this.#views.map((view) => view.update()));
  }

  focus(): void {
    this.#views[0]?.focus();
  }
}
