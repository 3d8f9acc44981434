// The bar under the header: what the chat is about, and in which language.
import { live } from 'lit-html/directives/live.js';
import { repeat } from 'lit-html/directives/repeat.js';
import { html, nothing } from 'lit-html';
import type { Sender } from '../../history.js';
import type { Chat } from '../chat.js';
import { baseLanguage, sameLanguage } from '../languages.js';
import type { Locale } from '../words/locale.js';
import { nameOf } from '../words/tags.js';
import { icon } from './icons.js';

export function topicTemplate(chat: Chat, reader: Sender, locale: Locale) {
  const { product } = chat;
  const { customer } = chat.settings().languages;
  return html`
    <div part="topic">
      ${product ? html`<p part="product" title=${product.name}>${icon('tag', 15)}<span class="spoken">${locale.words.about}: </span><bdi>${product.name}</bdi></p>` : nothing}
      ${reader === 'customer' ? pickerTemplate(chat, locale) : html`<p part="language">${icon('globe', 15)}${nameOf(customer, locale.language)}</p>`}
    </div>
  `;
}

/** The browser's own list lies invisibly over the name, so that only the open list shows each download's size. */
function pickerTemplate(chat: Chat, { language, words }: Locale) {
  const { customer, agent } = chat.settings().languages;
  const { offers } = chat.language;
  const tags = [customer, agent, navigator.language, ...offers.map((offer) => offer.language)];
  const options = tags
    .filter((tag, index) => tags.findIndex((other) => sameLanguage(tag, other)) === index)
    .map((tag) => ({ tag, name: nameOf(tag), bytes: offers.find((offer) => sameLanguage(offer.language, tag))?.bytes }))
    .sort((one, other) => one.name.localeCompare(other.name));
  const size = (bytes = 0) => (bytes ? ` · ${Math.ceil(bytes / 1e6).toLocaleString(language)} MB` : '');
  const choose = ({ target }: { target: HTMLSelectElement }) => chat.chooseLanguage(target.value);
  return html`
    <div part="language">
      ${icon('globe', 15)}<bdi aria-hidden="true">${nameOf(customer)}</bdi>${icon('caret', 13)}
      <select aria-label=${words.language} @change=${choose}>
        ${repeat(
          options,
          ({ tag }) => baseLanguage(tag),
          ({ tag, name, bytes }) =>
            html`<option
              value=${tag}
              lang=${tag}
              .selected=${live(tag === customer)}
              .text=${name + size(bytes)}
            ></option>`,
        )}
      </select>
    </div>
  `;
}
