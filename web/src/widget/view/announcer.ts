import type { Sender } from '../../history.js';
import { detailOf, type Message } from '../message.js';
import { maskFromRecorders } from './masking.js';

/** How long an announcement stays in the page, in milliseconds. After that it would be met twice when reading on. */
const LIFETIME = 5_000;

/**
 * Tells a screen reader of each reply: once, in order, when its translation is there. The log itself is not live, since
 * a reply changes in it several times, and earlier pages are added to it.
 */
export class Announcer {
  readonly #region = maskFromRecorders(document.createElement('div'));
  /** The order of the last message that is dealt with. */
  #upTo: number;

  constructor(history: readonly Message[]) {
    this.#region.className += ' spoken';
    this.#region.ariaLive = 'polite';
    this.#upTo = history.findLast(({ status }) => status !== 'pending')?.order ?? 0;
  }

  moveTo(parent: ParentNode): void {
    if (this.#region.parentNode === parent) return;
    this.#region.replaceChildren();
    parent.append(this.#region);
  }

  update(messages: readonly Message[], readers: Sender[]): void {
    if (messages.length === 0) {
      this.#upTo = 0;
      this.#region.replaceChildren();
    }
    for (const message of messages.filter(({ order }) => order > this.#upTo)) {
      if (message.status === 'pending') return;
      this.#upTo = message.order;
      if (!document.hidden && readers.some((reader) => reader !== message.sender)) this.#say(message);
    }
  }

  #say(message: Message): void {
    const { original, translation } = detailOf(message);
    const { text, language } = translation ?? original;
    const files = (message.attachments ?? []).map(({ name }) => name);
    const line = Object.assign(document.createElement('p'), { lang: language });
    line.append([text, ...files].join(' '));
    this.#region.append(line);
    setTimeout(() => line.remove(), LIFETIME);
  }
}
