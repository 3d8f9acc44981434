import { live } from 'lit-html/directives/live.js';
import { html, nothing } from 'lit-html';
import { sameLanguage } from '../../languages.js';
import { MAX_LENGTH } from '../../message.js';
import { fill, type Locale } from '../../words/locale.js';
import { directionOf, runsRightToLeft } from '../../words/tags.js';
import { iconButton } from '../icons.js';
import type { Surface } from '../surface.js';
import { PhotoTray } from './photo-tray.js';
import { Review } from './review.js';

/** After this many milliseconds without a key, or at the end of a sentence, the text is translated ahead of Send. */
const PAUSE = 200;
/** Translating a longer text again and again would cost more than the wait that it saves. */
const LONGEST_ANTICIPATED = 1000;

/** The text box. It adds a message exactly as it was typed. */
export class Composer {
  readonly #view: Surface;
  readonly #tray: PhotoTray;
  #tooLong = false;
  #lastReview: Review | undefined;
  #timer: number | undefined;

  constructor(view: Surface) {
    this.#view = view;
    this.#tray = new PhotoTray(view, () => this.focus());
  }

  focus(): void {
    this.#view.find('[part=input]')?.focus();
  }

  template(locale: Locale) {
    const { chat, side } = this.#view;
    const { words } = locale;
    const { languages } = chat.settings();
    const text = this.#text;
    const label = side === 'customer' ? words.message : words.reply;
    const { phase } = chat.conversations.stateOf();
    const checkable =
      !sameLanguage(languages.customer, languages.agent) && phase !== 'failed' && phase !== 'unsupported';
    const paste = ({ clipboardData: data }: ClipboardEvent) => {
      // Office programs copy text together with a picture of it.
      if (data && !data.types.includes('text/plain')) void this.#tray.add([...data.files], locale);
    };
    return html`
      <div class="writing" @keydown=${this.#onKey}>
        ${this.#tooLong ? html`<p part="notice" role="alert">${fill(locale, 'tooLong', { limit: MAX_LENGTH })}</p>` : nothing}
        ${this.#tray.template(locale)}
        <div part="composer">
          <textarea
            part="input"
            rows="1"
            dir=${!text && runsRightToLeft(locale.language) ? 'rtl' : directionOf(text, languages[side])}
            enterkeyhint="send"
            lang=${languages[side]}
            aria-label=${label}
            placeholder=${label}
            aria-invalid=${this.#tooLong}
            .value=${live(text)}
            @input=${({ target }: { target: HTMLTextAreaElement }) => this.#write(target.value)}
            @paste=${paste}
          ></textarea>
          ${checkable && text.trim() ? iconButton('check', 'thereAndBack', words.check, this.#toggleReview, !!this.#review) : nothing}
          ${this.#tray.button(locale)} ${iconButton('send', 'arrow', words.send, this.#send)}
        </div>
        ${this.#review?.template(locale, this.#endReview)}
      </div>
    `;
  }

  get #text(): string {
    return this.#view.chat.unsent[this.#view.side].text;
  }

  /** A review ends when its text or the shopper's language changes. */
  get #review(): Review | undefined {
    const { text, languages } = this.#lastReview?.source ?? {};
    return text === this.#text && languages?.customer === this.#view.chat.language.current
      ? this.#lastReview
      : undefined;
  }

  #write(text: string): void {
    const { chat, side } = this.#view;
    chat.unsent[side].text = text;
    this.#tooLong &&= text.length > MAX_LENGTH;
    this.#lastReview = undefined;
    void this.#view.update();
    if (side === 'customer') chat.link.typing(text !== '');
    clearTimeout(this.#timer);
    if (!text || text.length > LONGEST_ANTICIPATED) return;
    const anticipate = () => chat.interpreter.anticipate(chat.unsentOf(side));
    this.#timer = window.setTimeout(anticipate, /\p{STerm}$/u.test(text) ? 0 : PAUSE);
  }

  #fits(): boolean {
    this.#tooLong = this.#text.length > MAX_LENGTH;
    void this.#view.update();
    return !this.#tooLong;
  }

  readonly #toggleReview = (): void => {
    if (this.#review) return this.#endReview();
    if (this.#fits()) this.#lastReview = new Review(this.#view);
  };

  readonly #endReview = () => {
    this.#lastReview = undefined;
    this.focus();
    void this.#view.update();
  };

  readonly #onKey = (event: KeyboardEvent): void => {
    // Safari ends a composition before the Enter that confirms it arrives. Only the key code gives that one away.
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    if (event.isComposing || event.keyCode === 229) return event.stopPropagation();
    if (event.key === 'Enter' && !event.shiftKey && event.target instanceof HTMLTextAreaElement) void this.#send();
    else if (event.key === 'Escape' && this.#review) this.#endReview();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  readonly #send = async () => {
    const text = this.#text.trim() && this.#text;
    const { photos } = this.#tray;
    const prepared = this.#review?.choice;
    this.focus();
    if (!this.#fits() || !(text || photos[0])) return;
    this.#tray.clear();
    this.#write('');
    await this.#view.chat.submit(this.#view.side, { text, ...(photos[0] && { photos }) }, prepared);
    this.#view.find('.scroller')?.scrollTo(0, 0);
  };
}
