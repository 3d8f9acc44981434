import type { Chat } from '../chat.js';
import { PHONE } from '../styles/places.js';
import { View } from '../view/view.js';
import { createPlace } from './place.js';

/** The shopper's view above the launcher. */
export class Panel {
  readonly dialog: HTMLDialogElement;
  readonly #view: View;
  readonly #phone = matchMedia(PHONE);

  constructor(root: ShadowRoot, chat: Chat, close: () => void) {
    const dialog = (this.dialog = createPlace(root, 'dialog', 'panel'));
    this.#view = new View(chat, 'customer', close);
    dialog.append(this.#view.element);
    dialog.addEventListener('keydown', (event) => {
      if (event.key === 'Escape' && !event.isComposing) close();
    });
    // A phone's back gesture. A file picker that is dismissed fires the same event.
    dialog.addEventListener('cancel', ({ target }) => target === dialog && close());
  }

  /** Follows the screen's size. What listens to the window is kept alive by it, so this ends with `signal`. */
  follow(signal: AbortSignal): void {
    const reopen = () => {
      if (!this.dialog.open) return;
      this.dialog.close();
      this.show();
    };
    this.#phone.addEventListener('change', reopen, { signal });
    for (const type of ['resize', 'scroll']) visualViewport?.addEventListener(type, () => this.#fit(), { signal });
  }

  update(): Promise<void> {
    return this.#view.update();
  }

  /** A panel that fills the screen is modal, so that focus cannot wander to the page behind it. */
  show(): void {
    this.#fit();
    if (this.#phone.matches) this.dialog.showModal();
    // Unlike `show()`, this leaves the focus where it is.
    else this.dialog.open = true;
  }

  /** On a touch screen, a keyboard that came up unasked would cover the conversation. */
  focus(): void {
    if (matchMedia('(pointer: coarse)').matches) this.#view.focusMessages();
    else this.#view.focus();
  }

  /** An on-screen keyboard covers the page without resizing it. Zooming shrinks the view too, and is left alone. */
  #fit(): void {
    const view = visualViewport && visualViewport.scale < 1.01 ? visualViewport : undefined;
    this.dialog.style.setProperty('--visible-top', `${view?.offsetTop ?? 0}px`);
    this.dialog.style.setProperty('--visible-height', view ? `${view.height}px` : '100%');
  }
}
