import { html, nothing } from 'lit';
import type { Sender } from '../conversation.js';
import { detailOf, type Message, type MessageDetail } from './message.js';
import type { Locale } from './words.js';

/** One message: first in the reader's language, and under that in the other. */
export function messageTemplate(message: Message, reader: Sender, { words }: Locale, retry: () => void) {
  const own = message.sender === reader;
  const versions = detailOf(message);
  // Between equal languages, or for "OK", the second line would only repeat the first.
  const translated = versions.translation !== null && message.translation !== message.text;
  const [first, second] =
    translated && !own ? (['translation', 'original'] as const) : (['original', 'translation'] as const);
  // A reply is busy until it is translated, so that a screen reader announces it once, in the reader's language.
  return html`
    <article
      part="message ${own ? 'own' : 'other'}"
      aria-label=${own ? words.you : words[message.sender]}
      aria-live=${own ? 'off' : nothing}
      aria-busy=${message.status === 'pending' ? 'true' : 'false'}
    >
      <div part="bubble">${textTemplate(versions, first)}</div>
      ${translated ? html`<div class="aside" aria-live="off"><b>${words[second]}</b> ${textTemplate(versions, second)}</div>` : nothing}
      ${message.status === 'pending' ? html`<div class="aside" part="status">${words.translating}</div>` : nothing}
      ${message.status === 'untranslated' ? html`<div class="aside warning" part="status">${words.untranslated} · <button class="link" @click=${retry}>${words.retry}</button></div>` : nothing}
    </article>
  `;
}

function textTemplate(versions: MessageDetail, kind: 'original' | 'translation') {
  const version = versions[kind];
  return version && html`<span part=${kind} lang=${version.language} dir="auto" .textContent=${version.text}></span>`;
}
