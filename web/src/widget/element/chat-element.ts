import type { Product } from '../../options.js';
import { conversationBookmark, hasExpired, panelBookmark } from '../history/bookmarks.js';
import type { ExportedHistory } from '../history/export.js';
import { startingLanguages } from '../languages.js';
import { Launcher } from './launcher.js';
import { getOwner, setOwner } from './owner.js';
import type { Presenter } from './presenter.js';

/** A server that renders the page imports this too, and has no DOM. */
const Base = typeof HTMLElement === 'function' ? HTMLElement : (Object as unknown as typeof HTMLElement);

/** `<sotto-chat>`, as docs/widget.md describes it. It imports the rest of the widget only when that is needed. */
export class ChatElement extends Base {
  static readonly observedAttributes = [
    'shop-language',
    'customer-language',
    'mode',
    'product',
    'greeting',
    'quick-replies',
    'logo',
  ];

  readonly #launcher = new Launcher(this, () => void this.toggle().catch(reportError));
  #loading: Promise<Presenter> | undefined;
  #presenter: Presenter | undefined;

  /** What the shopper writes and reads. */
  get language(): string {
    return (this.#presenter?.chat.settings().languages ?? startingLanguages(this)).customer;
  }

  get isOpen(): boolean {
    return this.#presenter?.isOpen ?? false;
  }

  connectedCallback(): void {
    // An agent's view joins the page's conversation, and has settings of its own only where it stands alone.
    if (this.getAttribute('mode') !== 'agent' || !getOwner()?.isConnected) setOwner(this);
    this.attributeChangedCallback('mode');
  }

  disconnectedCallback(): void {
    this.#presenter?.listen();
  }

  attributeChangedCallback(name: string): void {
    // The attributes of an element that is being upgraded are reported before it has been made the owner.
    if (!this.isConnected || !getOwner()) return;
    if (this.#presenter) this.#presenter.chat.changed();
    else this.#launcher.update({ language: this.language, inPage: !!this.getAttribute('mode') });
    if (name !== 'mode') return;
    // An earlier chat goes on behind a closed panel: a message may be unfinished, a reply waiting, or its time up.
    const resumed = this.#loading ?? panelBookmark.get() ?? conversationBookmark.get();
    if (this.getAttribute('mode') || resumed || hasExpired()) {
      this.#load()
        .then((presenter) => presenter.connect())
        .catch(reportError);
    }
  }

  async open(): Promise<void> {
    await (await this.#load()).open();
  }

  close(): void {
    if (this.#presenter) this.#presenter.close();
    // `open` reports a failure.
    else this.#loading?.then((presenter) => presenter.close()).catch(() => undefined);
  }

  async toggle(): Promise<void> {
    if (this.isOpen) this.close();
    else await this.open();
  }

  /** Adds a message from the shopper, as if they had typed it. Resolves once it is stored. */
  async send(text: string): Promise<void> {
    await (await this.#load()).chat.add('customer', { text });
  }

  /** Adds a reply in the shop's language. Resolves once it is stored. A reply whose `id` is known is ignored. */
  async receive({ text, id }: { text: string; id?: string }): Promise<void> {
    await (await this.#load()).chat.add('agent', { text }, id);
  }

  /** Sets `customer-language`. */
  setLanguage(language: string | null): void {
    this.setAttribute('customer-language', language ?? '');
  }

  /** Sets `product`. With null, the page's own product holds again. */
  setProduct(product: Product | null): void {
    this.setAttribute('product', product ? JSON.stringify(product) : '');
  }

  /** The whole history, without the transport's tokens. */
  async export(): Promise<ExportedHistory> {
    return (await this.#load()).chat.export();
  }

  /** Deletes the history from this device. */
  async clear(): Promise<void> {
    await (await this.#load()).chat.clear();
  }

  /** Every caller waits on the same promise, so messages are added in the order of the calls. */
  #load(): Promise<Presenter> {
    return (this.#loading ??= import('./presenter.js')
      .then(async ({ Presenter }) => (this.#presenter = await Presenter.load(this, this.#launcher)))
      .catch((error: unknown) => {
        this.#loading = undefined;
        throw error;
      }));
  }
}
