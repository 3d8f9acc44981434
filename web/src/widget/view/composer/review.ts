import { live } from 'lit-html/directives/live.js';
import { html, nothing } from 'lit-html';
import type { Translation } from '../../../conversation.js';
import { MAX_LENGTH, otherSide, type Prepared } from '../../message.js';
import type { Source } from '../../translation/interpreter.js';
import { explainDoubts, type Locale } from '../../words/locale.js';
import { directionOf } from '../../words/tags.js';
import { iconButton } from '../icons.js';
import type { Surface } from '../surface.js';
import { textTemplate } from '../text-template.js';

/** How long after the last key an edited translation is read back, in milliseconds. */
const PAUSE = 400;

/**
 * Shows a writer the translation of a message before it is sent, and what that says when translated back. They can
 * take another, or edit it.
 */
export class Review {
  readonly source: Source;
  readonly #view: Surface;
  readonly #language: string;
  #result: Translation | 'failed' | undefined;
  /** The translation as it now stands. */
  #wording = '';
  /** Undefined while it is awaited, and empty if it failed. */
  #back: string | undefined;
  #timer: number | undefined;

  constructor(view: Surface) {
    const { chat, side } = view;
    this.source = chat.unsentOf(side);
    this.#view = view;
    this.#language = this.source.languages[otherSide(side)];
    chat.interpreter.preview(this.source).then(
      (result) => {
        this.#result = result;
        this.#reword(result.text);
      },
      (error: unknown) => {
        console.error('Sotto: a message could not be translated for checking.', error);
        this.#result = 'failed';
        return view.update();
      },
    );
  }

  /** What is to be sent. Undefined while there is nothing to go by. */
  get choice(): Prepared | undefined {
    const [result, text] = [this.#result, this.#wording];
    if (typeof result !== 'object' || !text.trim()) return undefined;
    if (text !== result.text) return { text, warnings: [], corrected: true };
    return { text, warnings: result.warnings, confidence: result.confidence };
  }

  template(locale: Locale, dismiss: () => void) {
    const { words } = locale;
    const [result, back, choice] = [this.#result, this.#back, this.choice];
    const ready = typeof result === 'object';
    const doubts = choice && explainDoubts(locale, choice, true);
    const language = this.source.languages[this.source.sender];
    const readBack = back ? textTemplate({ text: back, language }, 'back') : words.translating;
    return html`
      <div part="review" role="group" aria-label=${words.check}>
        ${ready ? this.#editor(words.willRead) : nothing}
        <div aria-live="polite">
          ${choice && back !== '' ? html`<p><b>${words.back}</b> ${readBack}</p>` : nothing}
          ${doubts ? html`<p class="warning">${doubts}</p>` : nothing}
          ${ready ? nothing : html`<p>${result ? words.untranslated : words.translating}</p>`}
        </div>
        ${ready && result.alternatives[0] ? this.#alternatives(words.others, [result.text, ...result.alternatives]) : nothing}
        ${iconButton('dismiss', 'cross', words.cancel, dismiss)}
      </div>
    `;
  }

  #editor(label: string) {
    const edit = ({ target }: { target: HTMLTextAreaElement }) => this.#reword(target.value, PAUSE);
    return html`<label>
      <b>${label}</b>
      <textarea
        rows="2"
        maxlength=${MAX_LENGTH}
        lang=${this.#language}
        dir=${directionOf(this.#wording, this.#language)}
        .value=${live(this.#wording)}
        @input=${edit}
      ></textarea>
    </label>`;
  }

  #alternatives(label: string, texts: string[]) {
    const button = (text: string) =>
      html`<button
        part="alternative"
        lang=${this.#language}
        dir=${directionOf(text, this.#language)}
        aria-pressed=${text === this.#wording}
        @click=${() => this.#reword(text)}
      >
        ${text}
      </button>`;
    return html`<div role="group" aria-label=${label}><b aria-hidden="true">${label}</b>${texts.map(button)}</div>`;
  }

  #reword(wording: string, pause = 0): void {
    this.#wording = wording;
    this.#back = undefined;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => void this.#readBack(wording), pause);
    void this.#view.update();
  }

  async #readBack(wording: string): Promise<void> {
    const { chat, side } = this.#view;
    const back = await chat.interpreter
      .translateAlone(otherSide(side), wording, this.source)
      .catch((error: unknown) => {
        console.error('Sotto: a translation could not be read back.', error);
        return '';
      });
    if (wording === this.#wording) this.#back = back;
    await this.#view.update();
  }
}
