import { icon } from './icons.js';
import type { LauncherWords } from './launcher-words.js';
import { attachThemedShadow } from './theme.js';

const PHONE = '(max-width: 480px), (max-height: 480px)';

const STYLES = /* css */ `
  [part='launcher'], dialog {
    --offset: var(--sotto-offset, 20px);
    position: fixed;
    z-index: var(--sotto-z-index, 2147483000);
    inset: auto var(--offset) var(--offset) auto;
  }
  [part='launcher'] {
    display: grid;
    place-items: center;
    width: 56px;
    height: 56px;
    border: 1px solid transparent;
    border-radius: 50%;
    background: var(--accent);
    color: var(--on-accent);
    box-shadow: 0 4px 16px #0004;
  }
  [part='badge'] {
    position: absolute;
    inset: -4px -4px auto auto;
    min-width: 22px;
    padding: 0 6px;
    border-radius: 11px;
    background: #c5221f;
    color: #fff;
    font: 600 12px / 22px system-ui;
  }
  dialog {
    bottom: calc(var(--offset) + 68px);
    width: var(--sotto-width, 380px);
    height: var(--sotto-height, 620px);
    max-width: calc(100% - 2 * var(--offset));
    max-height: calc(100% - 2 * var(--offset) - 68px);
    margin: 0;
    padding: 0;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    box-shadow: 0 12px 48px #0003;
  }
  @media ${PHONE} {
    dialog {
      inset: 0;
      width: 100%;
      height: 100%;
      max-width: none;
      max-height: none;
      border: 0;
      border-radius: 0;
    }
  }
  @media (prefers-reduced-motion: no-preference) {
    [part='launcher'] { transition: scale 0.15s; }
    [part='launcher']:hover { scale: 1.06; }
  }
  @media print {
    [part='launcher'], dialog { display: none; }
  }
`;

export interface FrameState {
  language: string;
  words: LauncherWords;
  /** Whether the views lie in the page, with no launcher. */
  inPage: boolean;
  unread: number;
}

/** The launcher and the empty places for views: all that a page shows before the shopper opens the chat. */
export class Frame {
  readonly launcher = document.createElement('button');
  readonly panel = document.createElement('dialog');
  readonly desk = document.createElement('div');
  readonly #badge = document.createElement('span');
  readonly #root: ShadowRoot;
  readonly #phone = matchMedia(PHONE);
  #shown = '';

  constructor(host: HTMLElement) {
    this.launcher.part.add('launcher');
    this.launcher.ariaHasPopup = 'dialog';
    this.panel.part.add('panel');
    this.desk.part.add('desk');
    this.#badge.part.add('badge');
    this.#root = attachThemedShadow(host, STYLES);
    this.#phone.addEventListener('change', () => {
      if (!this.panel.open) return;
      this.panel.close();
      this.show();
    });
  }

  /** A panel that fills the screen is modal, so that focus cannot wander to the page behind it. */
  show(): void {
    if (this.panel.open) return;
    if (this.#phone.matches) this.panel.showModal();
    // Unlike `show()`, this leaves the focus where it is.
    else this.panel.open = true;
  }

  update({ language, words, inPage, unread }: FrameState): void {
    const { open } = this.panel;
    // A click is lost if the icon under the pointer is replaced in the middle of it.
    const shown = String([language, inPage, unread, open]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const parts = inPage ? [this.desk] : [this.launcher, this.panel];
    if (this.#root.firstChild !== parts[0]) this.#root.replaceChildren(...parts);
    this.launcher.lang = this.panel.lang = language;
    this.launcher.ariaLabel = open ? words.chat : words.open + (unread ? `. ${words.unread} ${unread}` : '');
    this.launcher.ariaExpanded = String(open);
    this.launcher.replaceChildren(icon(open ? 'chevron' : 'bubble', 26), unread ? this.#badge : '');
    this.#badge.textContent = unread > 9 ? '9+' : String(unread);
    this.panel.ariaLabel = words.chat;
  }
}
