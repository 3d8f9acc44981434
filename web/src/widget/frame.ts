import { icon } from './icons.js';
import { attachThemedShadow } from './theme.js';
import type { Locale } from './words.js';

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

/** The launcher and the empty panel: all that a page shows before the shopper opens the chat. */
export class Frame {
  readonly launcher = document.createElement('button');
  readonly panel = document.createElement('dialog');
  readonly #phone = matchMedia(PHONE);

  constructor(host: HTMLElement) {
    this.launcher.part.add('launcher');
    this.launcher.ariaHasPopup = 'dialog';
    this.panel.part.add('panel');
    attachThemedShadow(host, STYLES).append(this.launcher, this.panel);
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

  label({ language, words }: Locale): void {
    const { open } = this.panel;
    this.launcher.lang = this.panel.lang = language;
    this.launcher.ariaLabel = open ? words.chat : words.open;
    this.launcher.ariaExpanded = String(open);
    this.launcher.replaceChildren(icon(open ? 'chevron' : 'bubble', 26));
    this.panel.ariaLabel = words.chat;
  }
}
