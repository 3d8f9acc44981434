import { repeat } from 'lit-html/directives/repeat.js';
import { html, nothing } from 'lit-html';
import { fill, type Locale } from '../../words/locale.js';
import { iconButton } from '../icons.js';
import { photoTemplate } from '../log/attachments-template.js';
import type { Surface } from '../surface.js';
import { copyOf, objectionTo, type PhotoLimits } from './photo-rules.js';

/** The photos that wait to be sent with the next message. */
export class PhotoTray {
  photos: readonly File[] = [];

  readonly #view: Surface;
  readonly #returnFocus: () => void;
  /** Why the last photo was not taken. */
  #objection: string | undefined;

  constructor(view: Surface, returnFocus: () => void) {
    this.#view = view;
    this.#returnFocus = returnFocus;
  }

  async add(files: File[], locale: Locale): Promise<void> {
    const limits = this.#limits;
    if (!limits) return;
    this.#returnFocus();
    this.#objection = undefined;
    for (const file of files) {
      const photo = file.size > limits.maxBytes ? file : await copyOf(file);
      const objection = objectionTo(photo, this.photos.length, limits, locale);
      if (objection) this.#objection = objection;
      else this.photos = [...this.photos, photo];
    }
    await this.#view.update();
  }

  clear(): void {
    this.photos = [];
    this.#objection = undefined;
  }

  button(locale: Locale) {
    if (!this.#limits) return nothing;
    const take = ({ target }: { target: HTMLInputElement }) => {
      void this.add([...(target.files ?? [])], locale);
      // Otherwise the same photo could not be chosen a second time.
      target.value = '';
    };
    return html`
      ${iconButton('attach', 'photo', locale.words.addPhoto, () => this.#view.find('[type=file]')?.click())}
      <input type="file" hidden multiple accept=${this.#limits.types.join()} @change=${take} />
    `;
  }

  template(locale: Locale) {
    const item = (photo: File) => {
      const remove = () => {
        this.photos = this.photos.filter((other) => other !== photo);
        this.#returnFocus();
        return this.#view.update();
      };
      const label = fill(locale, 'remove', { name: photo.name });
      return html`<li>
        ${photoTemplate(photo)}<button aria-label=${label} title=${label} @click=${remove}>×</button>
      </li>`;
    };
    return [
      this.#objection ? html`<p part="notice" role="alert">${this.#objection}</p>` : nothing,
      this.photos[0]
        ? html`<ul class="tray">
            ${repeat(this.photos, (photo) => photo, item)}
          </ul>`
        : nothing,
    ];
  }

  /** Undefined if photos cannot be sent. */
  get #limits(): PhotoLimits | undefined {
    return this.#view.side === 'customer' ? this.#view.chat.link.presence.photos : undefined;
  }
}
