import { html, nothing } from 'lit';
import type { Chat } from './chat.js';
import { fill, type Locale } from './words.js';

/** What the reader should know about the model and about storage. Empty when all is well. */
export function statusTemplate(chat: Chat, locale: Locale) {
  const { words } = locale;
  const { state } = chat.interpreter;
  const retry = () => chat.retry(chat.transcript.messages);
  return html`
    ${state.phase === 'loading' ? progressTemplate(state, locale) : nothing}
    <div role="status">
      ${state.phase === 'failed' ? html`<p part="notice">${words.unavailable} <button class="link" @click=${retry}>${words.retry}</button></p>` : nothing}
      ${chat.transcript.saved ? nothing : html`<p part="notice">${words.unsaved}</p>`}
    </div>
  `;
}

function progressTemplate({ loaded, total }: { loaded: number; total: number }, locale: Locale) {
  const megabytes = { loaded: Math.round(loaded / 1e6), total: Math.round(total / 1e6) };
  return html`
    <div part="progress">
      <span id="loading">${locale.words.loading}</span>
      <span>${total ? fill(locale, 'progress', megabytes) : nothing}</span>
      <progress aria-labelledby="loading" value=${total ? loaded / total : 0}></progress>
    </div>
  `;
}
