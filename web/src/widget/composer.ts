import { html, LitElement, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { photoTemplate } from './attachments-template.js';
import { icon } from './icons.js';
import { MAX_LENGTH, type Content } from './message.js';
import { copyOf, objectionTo, type PhotoLimits } from './photo-rules.js';
import { fill, type Locale } from './words.js';

/** The text box. It fires `send` with the `Content`, exactly as it was typed, and `typing` with whether there is text. */
export class Composer extends LitElement {
  static override properties = {
    locale: {},
    label: {},
    language: {},
    photoLimits: {},
    tooLong: { state: true },
    photos: { state: true },
    objection: { state: true },
  };

  declare locale: Locale;
  declare label: string;
  /** What the writer writes in, for the spelling checker. */
  declare language: string;
  /** Undefined if photos cannot be sent. */
  declare photoLimits: PhotoLimits | undefined;
  declare private tooLong: boolean;
  declare private photos: readonly File[];
  /** Why the last photo was not taken. */
  declare private objection: string | undefined;
  readonly #icons = { arrow: icon('arrow'), photo: icon('photo') };

  constructor() {
    super();
    this.photos = [];
  }

  override focus(): void {
    this.#box?.focus();
  }

  protected override createRenderRoot() {
    return this;
  }

  protected override render() {
    return html`
      ${this.tooLong ? html`<p part="notice" role="alert">${fill(this.locale, 'tooLong', { limit: MAX_LENGTH })}</p>` : nothing}
      ${this.objection ? html`<p part="notice" role="alert">${this.objection}</p>` : nothing}
      ${this.photos[0] ? this.#tray() : nothing}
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
          @input=${this.#onInput}
          @paste=${this.#onPaste}
        ></textarea>
        ${this.photoLimits ? this.#photoButton(this.photoLimits) : nothing}
        <button part="send" aria-label=${this.locale.words.send} @click=${this.#send}>${this.#icons.arrow}</button>
      </div>
    `;
  }

  #photoButton({ types }: PhotoLimits) {
    const label = this.locale.words.addPhoto;
    const take = ({ target }: { target: HTMLInputElement }) => {
      void this.#attach([...(target.files ?? [])]);
      // Otherwise the same photo could not be chosen a second time.
      target.value = '';
    };
    return html`
      <button part="attach" aria-label=${label} title=${label} @click=${() => this.querySelector('input')?.click()}>
        ${this.#icons.photo}
      </button>
      <input type="file" hidden multiple accept=${types.join()} @change=${take} />
    `;
  }

  #tray() {
    const item = (photo: File) => {
      const remove = () => {
        this.photos = this.photos.filter((other) => other !== photo);
        this.focus();
      };
      const label = fill(this.locale, 'remove', { name: photo.name });
      return html`<li>
        ${photoTemplate(photo)}<button aria-label=${label} title=${label} @click=${remove}>×</button>
      </li>`;
    };
    return html`<ul class="tray">
      ${repeat(this.photos, (photo) => photo, item)}
    </ul>`;
  }

  async #attach(files: File[]): Promise<void> {
    const limits = this.photoLimits;
    if (!limits) return;
    this.focus();
    this.objection = undefined;
    for (const file of files) {
      const photo = file.size > limits.maxBytes ? file : await copyOf(file);
      const objection = objectionTo(photo, this.photos.length, limits, this.locale);
      if (objection) this.objection = objection;
      else this.photos = [...this.photos, photo];
    }
  }

  get #box() {
    return this.querySelector('textarea');
  }

  get #text() {
    return this.#box?.value ?? '';
  }

  readonly #onInput = () => {
    this.tooLong &&= this.#text.length > MAX_LENGTH;
    this.dispatchEvent(new CustomEvent('typing', { detail: this.#text !== '' }));
  };

  readonly #onPaste = ({ clipboardData }: ClipboardEvent) => {
    // Office programs copy text together with a picture of it.
    if (clipboardData && !clipboardData.types.includes('text/plain')) void this.#attach([...clipboardData.files]);
  };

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
    const { photos } = this;
    if (this.tooLong || !(text.trim() || photos[0]) || !this.#box) return;
    const detail: Content = { text: text.trim() && text, ...(photos[0] && { photos }) };
    this.dispatchEvent(new CustomEvent('send', { detail }));
    this.#box.value = '';
    this.photos = [];
    this.objection = undefined;
    this.#onInput();
  };
}

customElements.define('sotto-composer', Composer);
