import { html, nothing } from 'lit-html';
import { sameLanguage } from '../languages.js';
import { fill, type Locale } from '../words/locale.js';
import type { Surface } from './surface.js';

type State = 'closed' | 'open' | 'asking' | 'failed';

/** Says what goes where, and offers the history for download and deletion. */
export class HistoryMenu {
  readonly #view: Surface;
  #state: State = 'closed';

  constructor(view: Surface) {
    this.#view = view;
  }

  get open(): boolean {
    return this.#state !== 'closed';
  }

  toggle(): Promise<void> {
    return this.#turnTo(this.open ? 'closed' : 'open', '[part=more]');
  }

  /** Escape closes the menu before it closes the panel. */
  onKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !this.open) return;
    event.preventDefault();
    event.stopPropagation();
    void this.toggle();
  }

  template(locale: Locale) {
    if (!this.open) return nothing;
    const { chat } = this.#view;
    const { words } = locale;
    const { historyDays, languages } = chat.settings();
    const duration = historyDays.toLocaleString(locale.language, { style: 'unit', unit: 'day', unitDisplay: 'long' });
    const bytes = chat.language.offers.find(({ language }) => sameLanguage(language, languages.customer))?.bytes;
    return html`
      <div part="menu" role="group" aria-label=${words.options} tabindex="0">
        <p>${words.whatGoesWhere}</p>
        <p>
          ${chat.transcript.saved ? fill(locale, 'keptFor', { duration }) : words.notKept}
          ${bytes ? fill(locale, 'modelSize', { size: Math.ceil(bytes / 1e6) }) : nothing}
        </p>
        ${chat.transcript.messages[0] || this.#state === 'failed' ? this.#actions(locale) : nothing}
      </div>
    `;
  }

  #actions({ words }: Locale) {
    if (this.#state === 'open') {
      return html`<div class="actions">
        <button @click=${this.#download}>${words.export}</button>
        <button @click=${() => this.#turnTo('asking')}>${words.clear}</button>
      </div>`;
    }
    return html`<div class="actions">
      <p role="alert">${this.#state === 'asking' ? words.clearQuestion : words.clearFailed}</p>
      <button class="danger" @click=${this.#clear}>${words.delete}</button>
      <button @click=${() => this.#turnTo('open')}>${words.cancel}</button>
    </div>`;
  }

  async #turnTo(state: State, focused = '.actions button:last-child'): Promise<void> {
    this.#state = state;
    await this.#view.update();
    this.#view.find(focused)?.focus();
  }

  readonly #download = async () => {
    const file = new Blob([JSON.stringify(await this.#view.chat.export(), null, 2)], { type: 'application/json' });
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement('a'), { href, download: `chat-${location.hostname}.json` }).click();
    // Safari first asks whether to download.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };

  readonly #clear = async () => {
    try {
      await this.#view.chat.clear();
      await this.#turnTo('closed', '[part=input]');
    } catch (error) {
      console.error('Sotto: the history could not be deleted.', error);
      await this.#turnTo('failed');
    }
  };
}
