import { html, nothing } from 'lit-html';
import type { Sender } from '../../history.js';
import type { Chat } from '../chat.js';
import { sameLanguage } from '../languages.js';
import { fill, type Locale } from '../words/locale.js';
import { nameOf } from '../words/tags.js';

/** What the reader should know about the model, storage and the connection. Empty when all is well. */
export function statusTemplate(chat: Chat, reader: Sender, locale: Locale, keepFocus: () => void) {
  const { words } = locale;
  const { languages, historyDays } = chat.settings();
  const state = sameLanguage(languages.customer, languages.agent) ? undefined : chat.conversations.stateOf();
  const { messages } = chat.transcript;
  const retry = () => {
    keepFocus();
    return chat.translateAgain(messages);
  };
  const unreachable = chat.link.presence.unreachable || messages.some((message) => message.retry);
  return html`
    ${state?.phase === 'loading' ? progressTemplate(state, locale) : nothing}
    <div role="status">
      ${state?.phase === 'failed' ? html`<p part="notice">${words.unavailable} <button class="link" @click=${retry}>${words.retry}</button></p>` : nothing}
      ${state?.phase === 'unsupported' ? html`<p part="notice">${fill(locale, 'unsupported', { language: nameOf(languages.customer, locale.language) })}</p>` : nothing}
      ${chat.transcript.saved || historyDays === 0 ? nothing : html`<p part="notice">${words.unsaved}</p>`}
      ${unreachable && reader === 'customer' ? html`<p part="notice">${words.unreachable}</p>` : nothing}
    </div>
  `;
}

function progressTemplate({ loaded, total }: { loaded: number; total: number }, locale: Locale) {
  const megabytes = { loaded: Math.round(loaded / 1e6), total: Math.ceil(total / 1e6) };
  return html`
    <div part="progress">
      <span>${locale.words.loading}</span>
      <span>${total ? fill(locale, 'progress', megabytes) : nothing}</span>
      <progress aria-label=${locale.words.loading} value=${total ? loaded / total : 0}></progress>
    </div>
  `;
}
