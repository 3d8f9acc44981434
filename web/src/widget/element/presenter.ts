import type { Sender } from '../../history.js';
import type { Chat } from '../chat.js';
import { complain } from '../complain.js';
import { panelBookmark } from '../history/bookmarks.js';
import { startingLanguages } from '../languages.js';
import { COMPOSER } from '../styles/composer.js';
import { MESSAGES } from '../styles/messages.js';
import { PLACES } from '../styles/places.js';
import { sheetOf } from '../styles/theme.js';
import { VIEW } from '../styles/view.js';
import { Announcer } from '../view/announcer.js';
import { label } from '../view/label.js';
import { launcherLocale } from '../words/launcher.js';
import { loadWords } from '../words/locale.js';
import { Desk } from './desk.js';
import type { Launcher } from './launcher.js';
import { loadChat } from './page-chat.js';
import { Panel } from './panel.js';

/** The views that each `mode` puts into the page, in place of the launcher. */
const MODES = new Map<string | null, Sender[]>([
  ['customer', ['customer']],
  ['agent', ['agent']],
  ['desk', ['customer', 'agent']],
]);

const STYLES = sheetOf(PLACES + VIEW + MESSAGES + COMPOSER);

/** Shows the page's conversation in one element: on the launcher, in the panel, or in the page. */
export class Presenter {
  readonly chat: Chat;
  readonly #host: HTMLElement;
  readonly #launcher: Launcher;
  readonly #announcer: Announcer;
  #panel: Panel | undefined;
  #desk: Desk | undefined;
  #listening: AbortController | undefined;
  /** Whether the panel is to be open. It may still be loading. */
  #wanted = false;

  static async load(host: HTMLElement, launcher: Launcher): Promise<Presenter> {
    // They arrive while the history is read. A view that misses them reports it.
    loadWords(startingLanguages(host).customer).catch(() => undefined);
    return new Presenter(host, launcher, await loadChat());
  }

  private constructor(host: HTMLElement, launcher: Launcher, chat: Chat) {
    this.chat = chat;
    this.#host = host;
    this.#launcher = launcher;
    this.#announcer = new Announcer(chat.transcript.messages);
    launcher.root.adoptedStyleSheets.push(STYLES);
    this.listen();
  }

  get isOpen(): boolean {
    return this.#panel?.dialog.open ?? false;
  }

  /** Takes up the element's `mode`, and the panel as the last page left it. */
  async connect(): Promise<void> {
    this.listen();
    const mode = this.#host.getAttribute('mode');
    if (this.#readers) return this.#showInPage(this.#readers);
    if (mode) complain(`mode is "${mode}", but must be one of ${[...MODES.keys()].join(', ')}`);
    this.#desk?.element.remove();
    if (panelBookmark.get() === 'open') await this.#showPanel();
  }

  /** Listens to the chat and the screen if the element is in the page. If not, nothing that stays may refer to it. */
  listen(): void {
    this.#listening?.abort();
    const { signal } = (this.#listening = new AbortController());
    if (this.#host.isConnected) {
      this.chat.addEventListener('change', this.#refresh, { signal });
      this.#panel?.follow(signal);
    }
    this.#refresh();
  }

  async open(): Promise<void> {
    await (this.#readers ? this.#showInPage(this.#readers) : this.#showPanel());
    if (this.#readers) this.#desk?.focus();
    else if (this.isOpen) this.#panel?.focus();
  }

  close(): void {
    this.#wanted = false;
    const dialog = this.#panel?.dialog;
    if (!dialog?.open) return;
    const hadFocus = dialog.matches(':focus-within');
    dialog.close();
    if (hadFocus) this.#launcher.button.focus();
    panelBookmark.set('closed');
    this.#refresh();
    this.#host.dispatchEvent(new CustomEvent('sotto-close', { bubbles: true }));
  }

  get #readers(): Sender[] | undefined {
    return MODES.get(this.#host.getAttribute('mode'));
  }

  async #showPanel(): Promise<void> {
    this.#wanted = true;
    const panel = (this.#panel ??= new Panel(this.#launcher.root, this.chat, () => this.close()));
    this.listen();
    await panel.update();
    if (!(this.#wanted as boolean) || this.isOpen || !this.#host.isConnected) return;
    panel.show();
    panelBookmark.set('open');
    this.#refresh();
    this.chat.prepare();
    this.#host.dispatchEvent(new CustomEvent('sotto-open', { bubbles: true }));
  }

  #showInPage(readers: Sender[]): Promise<void> {
    this.close();
    return (this.#desk ??= new Desk(this.#launcher.root, this.chat)).show(readers);
  }

  readonly #refresh = (): void => {
    const { chat, isOpen: open } = this;
    const readers = this.#readers;
    const inSight = readers?.includes('customer') ?? open;
    if (inSight && this.#host.isConnected && !this.#host.hidden && !document.hidden) chat.markRead();
    const language = chat.settings().languages.customer;
    this.#launcher.update({ language, open, inPage: !!readers, unread: inSight ? 0 : chat.transcript.unread });
    void (readers ? this.#desk : this.#panel)?.update();
    const dialog = this.#panel?.dialog;
    if (dialog) {
      const locale = launcherLocale(this.#host, language);
      label(dialog, { lang: locale.language, 'aria-label': locale.words.chat });
    }
    // Outside a modal panel, nothing is heard.
    this.#announcer.moveTo(open && dialog ? dialog : this.#launcher.root);
    this.#announcer.update(chat.transcript.messages, readers ?? ['customer']);
  };
}
