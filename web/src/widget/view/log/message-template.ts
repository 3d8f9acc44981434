import { html, nothing } from 'lit-html';
import type { Sender } from '../../../history.js';
import { detailOf, type Draft } from '../../message.js';
import { explainDoubts, fill, type Locale } from '../../words/locale.js';
import { textTemplate } from '../text-template.js';
import { attachmentsTemplate } from './attachments-template.js';
import { dayOf, describeTime } from './times.js';

export interface MessageActions {
  /** Undefined if no pack could do it. */
  translateAgain: (() => void) | undefined;
  sendAgain: () => void;
}

/** One message: first in the reader's language, and under that in the other. */
export function messageTemplate(message: Draft, reader: Sender, locale: Locale, actions: MessageActions) {
  const { words } = locale;
  const own = message.sender === reader;
  const { original, translation } = detailOf(message);
  // Between equal languages, or for "OK", the second line would only repeat the first.
  const translated = translation?.text === original.text ? null : translation;
  const first = translated && !own ? textTemplate(translated, 'translation') : textTemplate(original, 'original');
  const bubble = message.email ? fill(locale, 'answerTo', { email: message.email }) : message.text && first;
  return html`
    <article
      part="message ${own ? 'own' : 'other'}"
      aria-label=${own ? words.you : words[message.sender]}
      aria-busy=${message.status === 'pending'}
    >
      ${message.name ? html`<bdi class="aside" part="name">${message.name}</bdi>` : nothing}
      ${attachmentsTemplate(message)}
      <div class="row">
        ${message.deleted ? html`<div part="deleted">${words.deleted}</div>` : nothing}
        ${bubble ? html`<div part="bubble">${bubble}</div>` : nothing} ${timeTemplate(message.time, locale)}
      </div>
      ${translated ? secondTemplate(message, own ? translated : original, own, locale) : nothing}
      ${message.text ? statusTemplate(message, locale, actions) : nothing}
      ${own && message.delivery ? deliveryTemplate(message, locale, actions) : nothing}
    </article>
  `;
}

function timeTemplate(time: number, { language }: Locale) {
  if (Number.isNaN(dayOf(time))) return nothing;
  return html`<time part="time" datetime=${new Date(time).toISOString()}>${describeTime(time, language)}</time>`;
}

function secondTemplate(message: Draft, version: { text: string; language: string }, own: boolean, locale: Locale) {
  const label = own ? (message.corrected ? 'corrected' : 'translation') : 'original';
  const doubts = explainDoubts(locale, message, own);
  const warned = message.warnings.length > 0;
  return html`
    <div class=${warned ? 'aside compare' : 'aside'}>
      <b>${locale.words[label]}</b> ${textTemplate(version, own ? 'translation' : 'original')}
    </div>
    ${doubts ? html`<div class="aside warning" part=${warned ? 'warning' : 'unsure'}>${doubts}</div>` : nothing}
  `;
}

function retryTemplate({ words }: Locale, action: (() => void) | undefined) {
  return action ? html` · <button class="link" @click=${action}>${words.retry}</button>` : nothing;
}

function statusTemplate({ status }: Draft, locale: Locale, { translateAgain }: MessageActions) {
  const { words } = locale;
  if (status === 'translated') return nothing;
  if (status === 'pending') return html`<div class="aside" part="status">${words.translating}</div>`;
  return html`<div class="aside warning" part="status">
    ${words.untranslated}${retryTemplate(locale, translateAgain)}
  </div>`;
}

function deliveryTemplate(message: Draft, locale: Locale, { sendAgain }: MessageActions) {
  const { words } = locale;
  const { delivery, retry, release, translation, text } = message;
  if (delivery === 'refused' || retry) {
    const label = delivery === 'refused' ? words.refused : words.notSent;
    return html`<div class="aside warning" part="delivery">${label}${retryTemplate(locale, sendAgain)}</div>`;
  }
  // A translation that came too late is shown, but the agent does not have it.
  const sent = release === 'as-written' && text && translation !== text ? words.sentAsWritten : words.sent;
  return html`<div class="aside" part="delivery">${delivery === 'sent' ? sent : words.sending}</div>`;
}
