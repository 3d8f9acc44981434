import { html, LitElement, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Sender } from '../history.js';
import type { Chat } from './chat.js';
import './composer.js';
import { icon } from './icons.js';
import { messageTemplate } from './message-template.js';
import type { Content, Draft } from './message.js';
import { hoursTemplate, presenceTemplate } from './presence-template.js';
import { statusTemplate } from './status-template.js';
import { viewStyles } from './view-styles.js';
import { localeFor, type Locale } from './words.js';

/**
 * A conversation as one side sees it: header, messages and composer. It has no shadow root of its own, so its parts
 * are those of the element that holds it.
 */
export class View extends LitElement {
  static override properties = { clearing: { state: true } };

  declare private clearing: 'asked' | 'failed' | undefined;
  readonly #chat: Chat;
  readonly #reader: Sender;
  readonly #close: (() => void) | undefined;
  readonly #icons = { bubble: icon('bubble', 28), lock: icon('lock', 13), bin: icon('bin'), cross: icon('cross') };
  readonly #onChange = () => {
    this.requestUpdate();
  };

  constructor(chat: Chat, reader: Sender, close?: () => void) {
    super();
    this.#chat = chat;
    this.#reader = reader;
    this.#close = close;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // The browser's own page translation would rewrite what people said.
    this.translate = false;
    this.#chat.addEventListener('change', this.#onChange);
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#chat.removeEventListener('change', this.#onChange);
  }

  override focus(): void {
    this.querySelector<HTMLElement>('sotto-composer')?.focus();
  }

  protected override createRenderRoot() {
    const sheets = (this.getRootNode() as ShadowRoot).adoptedStyleSheets;
    if (!sheets.includes(viewStyles)) sheets.push(viewStyles);
    return this;
  }

  protected override render() {
    const language = this.#chat.settings().languages[this.#reader];
    const locale = localeFor(language);
    const { words } = locale;
    const customer = this.#reader === 'customer';
    const { link } = this.#chat;
    const title = customer ? words.agent : words.desk;
    return html`
      <section part="view" lang=${locale.language} aria-label=${title}>
        ${this.#header(title, locale)} ${this.#clearPrompt(locale)}
        ${customer ? hoursTemplate(link.presence, locale) : nothing} ${statusTemplate(this.#chat, this.#reader, locale)}
        ${this.#log(locale)}
        <sotto-composer
          .locale=${locale}
          .label=${customer ? words.message : words.reply}
          .language=${language}
          .photoLimits=${customer ? link.presence.photos : undefined}
          @send=${this.#send}
          @typing=${({ detail }: CustomEvent<boolean>) => customer && link.typing(detail)}
        ></sotto-composer>
      </section>
    `;
  }

  #header(title: string, { words }: Locale) {
    const button = (label: string, picture: SVGElement, action: () => unknown) =>
      html`<button aria-label=${label} title=${label} @click=${action}>${picture}</button>`;
    const empty = this.#chat.transcript.messages.length === 0;
    return html`
      <header part="header">
        <div>
          <h2 part="title">${title}</h2>
          <p>${this.#icons.lock}${words.privacy}</p>
        </div>
        ${empty ? nothing : button(words.clear, this.#icons.bin, this.#askToClear)}
        ${this.#close ? button(words.close, this.#icons.cross, this.#close) : nothing}
      </header>
    `;
  }

  #clearPrompt({ words }: Locale) {
    if (!this.clearing) return nothing;
    return html`
      <div part="notice" class="prompt" role="group" aria-label=${words.clear}>
        <p aria-live="polite">${this.clearing === 'asked' ? words.clearQuestion : words.clearFailed}</p>
        <button class="danger" @click=${this.#clear}>${words.delete}</button>
        <button class="cancel" @click=${this.#endClearing}>${words.cancel}</button>
      </div>
    `;
  }

  #log(locale: Locale) {
    const { transcript, live } = this.#chat;
    const customer = this.#reader === 'customer';
    const { words } = locale;
    const welcome = customer ? html`<strong>${words.welcome}</strong>${words.invitation}` : html`${words.noMessages}`;
    // The scroller runs bottom to top, which keeps the newest message in sight with no script.
    return html`
      <div class="scroller" part="messages" tabindex="0" role="group" aria-label=${words.messages}>
        ${customer ? presenceTemplate(this.#chat, locale, () => this.focus()) : nothing}
        <div role="log" aria-label=${words.messages}>
          ${repeat(
            live.messages,
            ({ id }) => id,
            (message) => this.#message(message, locale),
          )}
        </div>
        ${transcript.hasEarlier ? html`<button class="link earlier" @click=${() => transcript.showEarlier()}>${words.earlier}</button>` : nothing}
        ${transcript.messages.length === 0 ? html`<p class="welcome">${this.#icons.bubble}${welcome}</p>` : nothing}
      </div>
    `;
  }

  #message(message: Draft, locale: Locale) {
    // The button that was pressed is about to go, and the focus with it.
    const pressing = (action: () => Promise<void>) => () => {
      this.focus();
      void action();
    };
    // A bot's send ends only with its reply, but a reply that has begun shows that the message arrived.
    const answered = this.#chat.link.sending?.id === message.id && this.#chat.live.begun;
    return guard([message, answered, locale.language], () =>
      messageTemplate(answered ? { ...message, delivery: 'sent', retry: undefined } : message, this.#reader, locale, {
        translateAgain: pressing(() => this.#chat.translateAgain([message])),
        sendAgain: pressing(() => this.#chat.outbox.retry(message)),
      }),
    );
  }

  readonly #send = async ({ detail }: CustomEvent<Content>) => {
    await this.#chat.add(this.#reader, detail);
    this.querySelector('.scroller')?.scrollTo(0, 0);
  };

  readonly #askToClear = async () => {
    this.clearing = 'asked';
    await this.updateComplete;
    this.querySelector<HTMLElement>('.cancel')?.focus();
  };

  readonly #clear = async () => {
    try {
      await this.#chat.clear();
      this.#endClearing();
    } catch (error) {
      console.error('Sotto: the history could not be deleted.', error);
      this.clearing = 'failed';
    }
  };

  readonly #endClearing = () => {
    this.clearing = undefined;
    this.focus();
  };
}

customElements.define('sotto-view', View);
