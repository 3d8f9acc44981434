import type { Sender } from '../history.js';
import { conversationBookmark, panelBookmark } from './bookmarks.js';
import type { Chat } from './chat.js';
import { Frame } from './frame.js';
import { launcherLocale } from './launcher-words.js';
import { hasOwner, loadChat, setOwner } from './page-chat.js';
import { readSettings } from './settings.js';
import type { View } from './view.js';

/** The views that each `mode` puts into the page, in place of the launcher. */
const MODES = new Map<string | null, Sender[]>([
  ['customer', ['customer']],
  ['agent', ['agent']],
  ['desk', ['customer', 'agent']],
]);

/** `<sotto-chat>`, as docs/widget.md describes it. It imports the rest of the widget only when that is needed. */
export class ChatElement extends HTMLElement {
  static readonly observedAttributes = ['shop-language', 'customer-language', 'mode'];

  readonly #frame = new Frame(this);
  #chat: Chat | undefined;
  #view: View | undefined;

  constructor() {
    super();
    const { launcher, panel, desk } = this.#frame;
    launcher.addEventListener('click', () => {
      if (panel.open) this.close();
      else this.open().catch(reportError);
    });
    panel.addEventListener('keydown', (event) => {
      if (event.key === 'Escape' && !event.isComposing) this.close();
    });
    // A phone's back gesture.
    panel.addEventListener('cancel', () => {
      this.close();
    });
    // Views in the page are there from the start, so it is turning to one that shows intent.
    desk.addEventListener('focusin', () => this.#chat?.prepare());
  }

  connectedCallback(): void {
    // An agent's view joins the page's conversation, and has settings of its own only where it stands alone.
    if (this.getAttribute('mode') !== 'agent' || !hasOwner()) setOwner(this);
    this.#refresh();
    this.#start().catch(reportError);
  }

  disconnectedCallback(): void {
    this.#chat?.removeEventListener('change', this.#refresh);
  }

  attributeChangedCallback(name: string): void {
    if (name === 'mode' && this.#chat) this.#start().catch(reportError);
    this.#refresh();
    this.#chat?.dispatchEvent(new Event('change'));
  }

  async open(): Promise<void> {
    if (this.#readers) this.#frame.desk.querySelector<View>('sotto-view')?.focus();
    else (await this.#showPanel()).focus();
  }

  close(): void {
    const { launcher, panel } = this.#frame;
    if (!panel.open) return;
    const hadFocus = panel.matches(':focus-within');
    panel.close();
    if (hadFocus) launcher.focus();
    panelBookmark.set('closed');
    this.#refresh();
  }

  /** Adds a message from the shopper, as if they had typed it. Resolves once it is stored. */
  async send(text: string): Promise<void> {
    await (await this.#load()).add('customer', { text });
  }

  /** Adds a reply in the shop's language. Resolves once it is stored. A reply whose `id` is known is ignored. */
  async receive({ text, id }: { text: string; id?: string }): Promise<void> {
    await (await this.#load()).add('agent', { text }, id);
  }

  /** Deletes the history from this device. */
  async clear(): Promise<void> {
    await (await this.#load()).clear();
  }

  get #readers(): Sender[] | undefined {
    return MODES.get(this.getAttribute('mode'));
  }

  async #start(): Promise<void> {
    const mode = this.getAttribute('mode');
    if (this.#readers) return this.#showInPage();
    if (mode) console.error(`Sotto: mode is "${mode}", but must be one of ${[...MODES.keys()].join(', ')}`);
    const panel = panelBookmark.get();
    if (panel === 'open') await this.#showPanel();
    // A chat that was begun earlier goes on behind a closed panel: a message may be unfinished, or a reply be waiting.
    else if (panel ?? conversationBookmark.get() ?? this.#chat) await this.#load();
  }

  async #load(): Promise<Chat> {
    const chat = (this.#chat = await loadChat());
    if (this.isConnected) chat.addEventListener('change', this.#refresh);
    this.#refresh();
    return chat;
  }

  async #showPanel(): Promise<View> {
    const [chat, { View }] = await Promise.all([this.#load(), import('./view.js')]);
    this.#view ??= this.#frame.panel.appendChild(new View(chat, 'customer', this.close.bind(this)));
    await this.#view.updateComplete;
    this.#frame.show();
    panelBookmark.set('open');
    this.#refresh();
    chat.prepare();
    return this.#view;
  }

  async #showInPage(): Promise<void> {
    this.close();
    const [chat, { View }] = await Promise.all([this.#load(), import('./view.js')]);
    this.#frame.desk.replaceChildren(...(this.#readers ?? []).map((reader) => new View(chat, reader)));
  }

  readonly #refresh = (): void => {
    const inSight = this.#readers?.includes('customer') ?? this.#frame.panel.open;
    if (inSight && !this.hidden && !document.hidden) this.#chat?.markRead();
    this.#frame.update({
      ...launcherLocale(readSettings(this).languages.customer),
      inPage: this.#readers !== undefined,
      unread: inSight ? 0 : (this.#chat?.transcript.unread ?? 0),
    });
  };
}
