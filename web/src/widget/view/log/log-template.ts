import { guard } from 'lit-html/directives/guard.js';
import { repeat } from 'lit-html/directives/repeat.js';
import { html, nothing } from 'lit-html';
import type { Sender } from '../../../history.js';
import type { Chat } from '../../chat.js';
import type { Draft } from '../../message.js';
import type { Opener, Openers } from '../../translation/openers.js';
import type { Locale } from '../../words/locale.js';
import { directionOf } from '../../words/tags.js';
import { icon } from '../icons.js';
import { textTemplate } from '../text-template.js';
import { messageTemplate } from './message-template.js';
import { presenceTemplate } from './presence-template.js';
import { dayOf, describeDay } from './times.js';

export interface LogContext {
  chat: Chat;
  reader: Sender;
  locale: Locale;
  /** Undefined on the agent's side. */
  openers: Openers | undefined;
  /** Called when a pressed button is about to go, and the focus with it. */
  keepFocus: () => void;
}

/** The scroller runs bottom to top, which keeps the newest message in sight with no script. The keyboard goes top down. */
export function logTemplate(context: LogContext) {
  const { chat, locale, openers, keepFocus } = context;
  const { words } = locale;
  const { messages } = chat.live;
  const unasked = !chat.transcript.hasEarlier && !messages.some(({ sender }) => sender === 'customer');
  return html`
    <div class="scroller" part="messages" tabindex="0" role="group" aria-label=${words.messages}>
      <div class="thread">
        ${startTemplate(context)}
        <div role="log" aria-live="off" aria-label=${words.messages}>
          ${repeat(
            messages,
            ({ id }) => id,
            (message, index) => [dayTemplate(message, messages[index - 1], locale), entryTemplate(message, context)],
          )}
        </div>
        ${openers && unasked ? quickRepliesTemplate(openers.quickReplies, context) : nothing}
        ${openers ? presenceTemplate(chat, locale, keepFocus) : nothing}
      </div>
    </div>
  `;
}

function startTemplate({ chat: { transcript }, locale: { words }, openers, keepFocus }: LogContext) {
  if (transcript.hasEarlier) {
    const show = () => transcript.showEarlier().then(() => transcript.hasEarlier || keepFocus());
    return html`<button class="link earlier" @click=${show}>${words.earlier}</button>`;
  }
  const greeting = openers?.greeting;
  if (greeting) return html`<p part="greeting">${textTemplate(greeting)}</p>`;
  if (transcript.messages[0]) return nothing;
  const welcome = openers ? html`<strong>${words.welcome}</strong>${words.invitation}` : words.noMessages;
  return html`<p part="welcome">${icon('bubble', 28)}${welcome}</p>`;
}

function dayTemplate({ time }: Draft, before: Draft | undefined, { language }: Locale) {
  const day = dayOf(time);
  if (Number.isNaN(day) || (before && dayOf(before.time) === day)) return nothing;
  return html`<p part="day">${describeDay(time, language)}</p>`;
}

function entryTemplate(message: Draft, { chat, reader, locale, keepFocus }: LogContext) {
  const pressing = (action: () => Promise<void>) => () => {
    keepFocus();
    void action();
  };
  // A bot's send ends only with its reply, but a reply that has begun shows that the message arrived.
  const answered = chat.link.sending?.id === message.id && chat.live.begun;
  const hopeless =
    message.status === 'untranslated' && chat.conversations.stateOf(message.languages).phase === 'unsupported';
  return guard([message, answered, hopeless, locale.language], () =>
    messageTemplate(answered ? { ...message, delivery: 'sent', retry: undefined } : message, reader, locale, {
      translateAgain: hopeless ? undefined : pressing(() => chat.translateAgain([message])),
      sendAgain: pressing(() => chat.outbox.retry(message)),
    }),
  );
}

function quickRepliesTemplate(replies: Opener[], { chat, locale, keepFocus }: LogContext) {
  const button = ({ text, language, original }: Opener) => {
    const send = () => {
      keepFocus();
      // The shop reads its own words, and not a translation of their translation.
      return chat.submit('customer', { text }, original ? { text: original, warnings: [] } : undefined);
    };
    return html`<button part="quick-reply" lang=${language} dir=${directionOf(text, language)} @click=${send}>
      ${text}
    </button>`;
  };
  if (!replies[0]) return nothing;
  return html`<div class="quick" role="group" aria-label=${locale.words.suggestions}>${replies.map(button)}</div>`;
}
