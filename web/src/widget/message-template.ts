import { html, nothing } from 'lit';
import type { Sender } from '../history.js';
import { attachmentsTemplate } from './attachments-template.js';
import { detailOf, type Draft, type MessageDetail } from './message.js';
import { explainWarnings, fill, type Locale } from './words.js';

export interface MessageActions {
  translateAgain: () => void;
  sendAgain: () => void;
}

/** One message: first in the reader's language, and under that in the other. */
export function messageTemplate(message: Draft, reader: Sender, locale: Locale, actions: MessageActions) {
  const { words } = locale;
  const own = message.sender === reader;
  // A reply is busy until it is translated, so that a screen reader announces it once, in the reader's language.
  return html`
    <article
      part="message ${own ? 'own' : 'other'}"
      aria-label=${own ? words.you : words[message.sender]}
      aria-live=${own ? 'off' : nothing}
      aria-busy=${message.status === 'pending' ? 'true' : 'false'}
    >
      ${message.name ? html`<bdi class="aside" part="name">${message.name}</bdi>` : nothing}
      ${message.deleted ? html`<div part="deleted">${words.deleted}</div>` : nothing}
      ${message.email ? html`<div part="bubble">${fill(locale, 'answerTo', { email: message.email })}</div>` : nothing}
      ${attachmentsTemplate(message)} ${message.text ? textsTemplate(message, own, locale, actions) : nothing}
      ${own && message.delivery ? deliveryTemplate(message, locale, actions) : nothing}
    </article>
  `;
}

function textsTemplate(message: Draft, own: boolean, locale: Locale, { translateAgain }: MessageActions) {
  const { words } = locale;
  const { status, warnings } = message;
  const versions = detailOf(message);
  // Between equal languages, or for "OK", the second line would only repeat the first.
  const translated = versions.translation !== null && message.translation !== message.text;
  const [first, second] =
    translated && !own ? (['translation', 'original'] as const) : (['original', 'translation'] as const);
  const doubtful = translated && warnings.length > 0;
  return html`
    <div part="bubble">${textTemplate(versions, first)}</div>
    ${translated ? html`<div class=${doubtful ? 'aside compare' : 'aside'} aria-live=${doubtful ? nothing : 'off'}><b>${words[second]}</b> ${textTemplate(versions, second)}</div>` : nothing}
    ${doubtful ? html`<div class="aside warning" part="warning">${explainWarnings(locale, warnings, own)}</div>` : nothing}
    ${status === 'pending' ? html`<div class="aside" part="status">${words.translating}</div>` : nothing}
    ${status === 'untranslated' ? html`<div class="aside warning" part="status">${words.untranslated} · <button class="link" @click=${translateAgain}>${words.retry}</button></div>` : nothing}
  `;
}

function textTemplate(versions: MessageDetail, kind: 'original' | 'translation') {
  const version = versions[kind];
  return version && html`<span part=${kind} lang=${version.language} dir="auto" .textContent=${version.text}></span>`;
}

function deliveryTemplate(message: Draft, { words }: Locale, { sendAgain }: MessageActions) {
  const { delivery, retry, release, translation, text } = message;
  if (delivery === 'refused' || retry) {
    const label = delivery === 'refused' ? words.refused : words.notSent;
    return html`<div class="aside warning" part="delivery">
      ${label} · <button class="link" @click=${sendAgain}>${words.retry}</button>
    </div>`;
  }
  // A translation that came too late is shown, but the agent does not have it.
  const sent = release === 'as-written' && text && translation !== text ? words.sentAsWritten : words.sent;
  return html`<div class="aside" part="delivery">${delivery === 'sent' ? sent : words.sending}</div>`;
}
