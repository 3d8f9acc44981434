import { html, nothing, render } from 'lit-html';
import type { Sender } from '../../history.js';
import type { Chat } from '../chat.js';
import { Openers } from '../translation/openers.js';
import { loadWords, localeFor, type Locale } from '../words/locale.js';
import { runsRightToLeft } from '../words/tags.js';
import { Composer } from './composer/composer.js';
import { HistoryMenu } from './history-menu.js';
import { icon, iconButton } from './icons.js';
import { label } from './label.js';
import { logTemplate } from './log/log-template.js';
import { hoursTemplate } from './log/presence-template.js';
import { statusTemplate } from './status-template.js';
import type { Surface } from './surface.js';
import { topicTemplate } from './topic-template.js';

/**
 * A conversation as one side sees it: header, messages and composer. It is no custom element and has no shadow root,
 * so its parts are those of `<sotto-chat>`, and Lit's templates are all that it needs of Lit.
 */
export class View implements Surface {
  readonly element = document.createElement('section');
  readonly chat: Chat;
  readonly side: Sender;
  readonly #close: (() => void) | undefined;
  readonly #openers: Openers | undefined;
  readonly #composer = new Composer(this);
  readonly #menu = new HistoryMenu(this);
  #rendering: Promise<void> | undefined;

  constructor(chat: Chat, side: Sender, close?: () => void) {
    this.chat = chat;
    this.side = side;
    this.#close = close;
    this.#openers = side === 'customer' ? new Openers(chat) : undefined;
    this.element.part.add('view');
    this.element.addEventListener('keydown', (event) => this.#menu.onKey(event));
  }

  update(): Promise<void> {
    return (this.#rendering ??= Promise.resolve().then(() => {
      this.#rendering = undefined;
      const { languages, words, logo } = this.chat.settings();
      const locale = localeFor(languages[this.side], words);
      // After a change of language, the old words stay until the new ones are there.
      return locale ? this.#render(locale, logo) : loadWords(languages[this.side]).then(() => this.update());
    }));
  }

  find(selector: string): HTMLElement | null {
    return this.element.querySelector(selector);
  }

  focus(): void {
    this.#composer.focus();
  }

  readonly focusMessages = (): void => this.find('.scroller')?.focus();

  #render(locale: Locale, logo: string | undefined): void {
    const { chat, side: reader } = this;
    const title = reader === 'customer' ? locale.words.agent : locale.words.desk;
    const dir = runsRightToLeft(locale.language) ? 'rtl' : 'ltr';
    label(this.element, { lang: locale.language, dir, 'aria-label': title });
    const top = [
      this.#header(title, logo, locale),
      this.#menu.template(locale),
      topicTemplate(chat, reader, locale),
      reader === 'customer' ? hoursTemplate(chat.link.presence, locale) : nothing,
      statusTemplate(chat, reader, locale, this.focusMessages),
    ];
    const parts = [
      html`<div class="top">${top}</div>`,
      logTemplate({ chat, reader, locale, openers: this.#openers, keepFocus: this.focusMessages }),
      this.#composer.template(locale),
    ];
    // A view that has left the page gives up its photos' addresses.
    render(parts, this.element).setConnected(this.element.isConnected);
  }

  #header(title: string, logo: string | undefined, { words }: Locale) {
    return html`
      <div part="header">
        <div part="logo">${logo ? html`<img src=${logo} alt="" />` : icon('bubble')}</div>
        <div class="heading">
          <h2 part="title">${title}</h2>
          <p>${icon('lock', 13)}${words.privacy}</p>
        </div>
        ${iconButton('more', 'dots', words.options, () => this.#menu.toggle(), this.#menu.open)}
        ${this.#close ? iconButton('close', 'cross', words.close, this.#close) : nothing}
      </div>
    `;
  }
}
