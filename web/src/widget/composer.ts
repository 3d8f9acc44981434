import { html, LitElement, nothing } from 'lit';
import { icon } from './icons.js';
import { MAX_LENGTH } from './message.js';
import { fill, type Locale } from './words.js';

/** The text box. It fires `send` with the text, exactly as it was typed. */
export class Composer extends LitElement {
  static override properties = { locale: {}, label: {}, language: {}, tooLong: { state: true } };

  declare locale: Locale;
  declare label: string;
  /** What the writer writes in, for the spelling checker. */
  declare language: string;
  declare private tooLong: boolean;
  readonly #arrow = icon('arrow');

  override focus(): void {
    this.#box?.focus();
  }

  protected override createRenderRoot() {
    return this;
  }

  protected override render() {
    return html`
      ${this.tooLong ? html`<p part="notice" role="alert">${fill(this.locale, 'tooLong', { limit: MAX_LENGTH })}</p>` : nothing}
      <div part="composer">
        <textarea
          part="input"
          rows="1"
          dir="auto"
          enterkeyhint="send"
          lang=${this.language}
          aria-label=${this.label}
          placeholder=${this.label}
          aria-invalid=${this.tooLong ? 'true' : 'false'}
          @keydown=${this.#onKey}
          @input=${() => (this.tooLong &&= this.#text.length > MAX_LENGTH)}
        ></textarea>
        <button part="send" aria-label=${this.locale.words.send} @click=${this.#send}>${this.#arrow}</button>
      </div>
    `;
  }

  get #box() {
    return this.querySelector('textarea');
  }

  get #text() {
    return this.#box?.value ?? '';
  }

  readonly #onKey = (event: KeyboardEvent) => {
    // Safari ends a composition before the Enter that confirms it arrives. Only the key code gives that one away.
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    this.#send();
  };

  readonly #send = () => {
    const text = this.#text;
    this.focus();
    this.tooLong = text.length > MAX_LENGTH;
    if (this.tooLong || !text.trim() || !this.#box) return;
    this.dispatchEvent(new CustomEvent('send', { detail: text }));
    this.#box.value = '';
  };
}

customElements.define('sotto-composer', Composer);
