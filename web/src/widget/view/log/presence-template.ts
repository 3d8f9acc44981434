// What the shopper is told about the other end.
import { html, nothing } from 'lit-html';
import type { Chat } from '../../chat.js';
import type { Presence } from '../../delivery/link.js';
import { fill, type Locale } from '../../words/locale.js';
import { describeHours } from './opening-hours.js';

export function hoursTemplate({ hours, away }: Presence, locale: Locale) {
  const { language, words } = locale;
  if (!hours?.days[0]) return nothing;
  return html`
    <details part="hours" ?open=${away}>
      <summary>${words.hours}</summary>
      <dl>
        ${describeHours(hours, language).map(
          ({ days, times }) =>
            html`<dt>${days}</dt>
              <dd>${times}</dd>`,
        )}
      </dl>
      <p>${fill(locale, 'timeZone', { name: hours.timeZone.replaceAll('_', ' ') })}</p>
    </details>
  `;
}

/** Stands under the last message. `onLeave` is called once the shopper has left an address. */
export function presenceTemplate(chat: Chat, locale: Locale, onLeave: () => void) {
  const { words } = locale;
  const { typing, resolved, away } = chat.link.presence;
  const writing = typing || chat.live.writing;
  const reopening = chat.transcript.messages.some(({ delivery }) => delivery === 'queued');
  return html`
    <div class="presence" aria-live="polite">
      ${resolved && !reopening ? html`<p part="resolved">${words.resolved}</p>` : nothing}
      ${away && !writing ? awayTemplate(chat, locale, onLeave) : nothing}
    </div>
    ${writing ? html`<div part="typing" role="img" aria-label=${words.typing}><i></i><i></i><i></i></div>` : nothing}
  `;
}

function awayTemplate(chat: Chat, locale: Locale, onLeave: () => void) {
  const { words } = locale;
  const { email } = chat.transcript.messages.filter((one) => one.email && one.delivery !== 'refused').at(-1) ?? {};
  const leave = (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    void chat.submit('customer', { text: '', email: form.querySelector('input')?.value ?? '' });
    form.reset();
    onLeave();
  };
  const form = html`
    <form @submit=${leave}>
      <input
        type="email"
        required
        maxlength="254"
        autocomplete="email"
        aria-label=${words.email}
        placeholder=${words.email}
      />
      <button>${words.leave}</button>
    </form>
  `;
  return html`
    <div part="away">
      <p><strong>${words.away}</strong> ${email ? fill(locale, 'addressLeft', { email }) : words.leaveAddress}</p>
      ${email ? nothing : form}
    </div>
  `;
}
