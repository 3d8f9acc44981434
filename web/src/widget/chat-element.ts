import { Frame } from './frame.js';
import { loadChat, setOwner, STORAGE_NAME } from './page-chat.js';
import { recallPanel, rememberPanel } from './panel-state.js';
import { ATTRIBUTES, readSettings } from './settings.js';
import type { View } from './view.js';
import { localeFor } from './words.js';

/** `<sotto-chat>`, as docs/widget.md describes it. It imports the rest of the widget only when that is needed. */
export class ChatElement extends HTMLElement {
  static readonly observedAttributes = ATTRIBUTES;

  readonly #frame = new Frame(this);
  #view: View | undefined;

  constructor() {
    super();
    const { launcher, panel } = this.#frame;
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
  }

  connectedCallback(): void {
    setOwner(this);
    this.#label();
    const state = recallPanel(STORAGE_NAME);
    // A chat that was begun on an earlier page goes on, also behind a closed panel: a message may be unfinished.
    if (state) (state === 'open' ? this.#show() : loadChat()).catch(reportError);
  }

  attributeChangedCallback(): void {
    this.#label();
    this.#view?.requestUpdate();
  }

  async open(): Promise<void> {
    (await this.#show()).focus();
  }

  close(): void {
    const { launcher, panel } = this.#frame;
    if (!panel.open) return;
    const hadFocus = panel.matches(':focus-within');
    panel.close();
    if (hadFocus) launcher.focus();
    rememberPanel(STORAGE_NAME, 'closed');
    this.#label();
  }

  /** Adds a message from the shopper, as if they had typed it. Resolves once it is stored. */
  async send(text: string): Promise<void> {
    await (await loadChat()).add('customer', text);
  }

  /** Adds a reply in the shop's language. Resolves once it is stored. A reply whose `id` is known is ignored. */
  async receive({ text, id }: { text: string; id?: string }): Promise<void> {
    await (await loadChat()).add('agent', text, id);
  }

  /** Deletes the history from this device. */
  async clear(): Promise<void> {
    await (await loadChat()).transcript.clear();
  }

  async #show(): Promise<View> {
    const [chat, { View }] = await Promise.all([loadChat(), import('./view.js')]);
    this.#view ??= this.#frame.panel.appendChild(new View(chat, 'customer', this.close.bind(this)));
    await this.#view.updateComplete;
    this.#frame.show();
    rememberPanel(STORAGE_NAME, 'open');
    this.#label();
    chat.prepare();
    return this.#view;
  }

  #label(): void {
    this.#frame.label(localeFor(readSettings(this).languages.customer));
  }
}
