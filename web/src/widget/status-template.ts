import { html, nothing } from 'lit';
import type { Sender } from '../history.js';
import type { Chat } from './chat.js';
import { fill, type Locale } from './words.js';

/** What the reader should know about the model, storage and the connection. Empty when all is well. */
export function statusTemplate(chat: Chat, reader: Sender, locale: Locale) {
  const { words } = locale;
  const { state } = chat.interpreter;
  const { messages } = chat.transcript;
  const retry = () => chat.translateAgain(messages);
  const unreachable = chat.link.presence.unreachable || messages.some((message) => message.retry);
  return html`
    ${state.phase === 'loading' ? progressTemplate(state, locale) : nothing}
    <div role="status">
      ${state.phase === 'failed' ? html`<p part="notice">${words.unavailable} <button class="link" @click=${retry}>${words.retry}</button></p>` : nothing}
      ${chat.transcript.saved ? nothing : html`<p part="notice">${words.unsaved}</p>`}
      ${unreachable && reader === 'customer' ? html`<p part="notice">${words.unreachable}</p>` : nothing}
    </div>
  `;
}

function progressTemplate({ loaded, total }: { loaded: number; total: number }, locale: Locale) {
  const megabytes = { loaded: Math.round(loaded / 1e6), total: Math.round(total / 1e6) };
  return html`
    <div part="progress">
      <span>${locale.words.loading}</span>
      <span>${total ? fill(locale, 'progress', megabytes) : nothing}</span>
      <progress aria-label=${locale.words.loading} value=${total ? loaded / total : 0}></progress>
    </div>
  `;
}
