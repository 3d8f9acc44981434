import { html, nothing } from 'lit-html';
import { directionOf } from '../words/tags.js';
import { findLinks } from './links.js';

/** What somebody wrote, marked with its language and direction. Nothing in it is markup, but its addresses are links. */
export function textTemplate({ text, language }: { text: string; language: string }, part?: string) {
  const runs = findLinks(text).map(({ text, href }) =>
    href ? html`<a href=${href} target="_blank" rel="noreferrer nofollow" dir="ltr" .textContent=${text}></a>` : text,
  );
  // prettier-ignore
  return html`<span class="said" part=${part ?? nothing} lang=${language} dir=${directionOf(text, language)}>${runs}</span>`;
}
