import { sheetOf, THEME } from '../styles/theme.js';
import { drawIcon, BUBBLE } from '../view/draw-icon.js';
import { launcherLocale } from '../words/launcher.js';

const STYLES = /* css */ `
  [part='launcher'], dialog {
    --offset: var(--sotto-offset, 20px);
    position: fixed;
    z-index: var(--sotto-z-index, 2147483000);
    inset: auto var(--offset) var(--offset) auto;
  }
  :host([position='left']) > * { inset-inline: var(--offset) auto; }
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
  @media (prefers-reduced-motion: no-preference) {
    [part='launcher'] { transition: scale 0.15s; }
    [part='launcher']:hover { scale: 1.06; }
  }
  @media print {
    [part='launcher'], dialog { display: none; }
  }
`;

const CHEVRON = 'M6 10l6 6 6-6';

interface LauncherState {
  language: string;
  /** Whether the views lie in the page, with no launcher. */
  inPage: boolean;
  open?: boolean;
  unread?: number;
}

/** The shadow root and the button in it: all that a page shows before the shopper opens the chat. */
export class Launcher {
  readonly root: ShadowRoot;
  readonly button = document.createElement('button');
  #shown = '';

  constructor(host: HTMLElement, onClick: () => void) {
    this.root = host.attachShadow({ mode: 'open' });
    this.root.adoptedStyleSheets = [sheetOf(THEME + STYLES)];
    this.button.part.add('launcher');
    this.button.ariaHasPopup = 'dialog';
    this.button.addEventListener('click', onClick);
    // Typing in the chat must not set off the page's keyboard shortcuts, nor reach its analytics.
    for (const type of [
      'keydown',
      'keypress',
      'keyup',
      'beforeinput',
      'input',
      'compositionupdate',
      'compositionend',
      'paste',
    ]) {
      this.root.addEventListener(type, (event) => event.stopPropagation());
    }
  }

  update({ language: tag, inPage, open = false, unread = 0 }: LauncherState): void {
    const { button, root } = this;
    // A click is lost if the icon under the pointer is replaced in the middle of it.
    const shown = String([tag, inPage, unread, open]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    if (inPage) button.remove();
    else if (!button.parentNode) root.prepend(button);
    const { language, words } = launcherLocale(root.host, tag);
    button.lang = language;
    button.ariaLabel = open ? words.chat : words.open + (unread ? `. ${words.unread} ${unread}` : '');
    button.ariaExpanded = String(open);
    const badge = document.createElement('span');
    badge.part.add('badge');
    badge.append(unread > 9 ? '9+' : String(unread));
    button.replaceChildren(drawIcon(open ? CHEVRON : BUBBLE, 26), unread ? badge : '');
  }
}
