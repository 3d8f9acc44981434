import { randomSecret } from '../../transports/secret.js';
import { bookmark } from '../history/bookmarks.js';
import type { Transcript } from '../history/transcript.js';
import type { Draft, Message } from '../message.js';

/**
 * Releases the customer's messages, and reports each once. A page may end between storing a release and reporting it,
 * so a release names its page, and while one is under way the tab keeps how far that page has reported.
 */
export class Handover {
  readonly #transcript: Transcript;
  readonly #report: (message: Message) => void;
  readonly #page = randomSecret();
  readonly #progress = bookmark('sessionStorage', ' reported');
  #underWay = 0;
  /** The order of the last message that this page has reported. */
  #upTo = 0;

  constructor(transcript: Transcript, report: (message: Message) => void) {
    this.#transcript = transcript;
    this.#report = report;
  }

  /** False if the message does not meet `condition`, or has been released already. */
  async release(id: string, changes: Partial<Draft>, condition: (message: Message) => boolean): Promise<boolean> {
    this.#underWay++;
    this.#note();
    const marked = { ...changes, releasedBy: this.#page };
    const before = await this.#transcript.revise(id, (now) => isHeld(now) && condition(now), marked);
    this.#underWay--;
    this.#upTo = before?.order ?? this.#upTo;
    this.#note();
    if (before) this.#report({ ...before, ...changes });
    return before !== undefined;
  }

  /** Reports what the last page in this tab released and did not report. */
  catchUp(): void {
    const [page, upTo] = this.#progress.get()?.split(' ') ?? [];
    this.#progress.set(null);
    for (const message of this.#transcript.messages) {
      if (message.releasedBy === page && message.order > Number(upTo)) this.#report(message);
    }
  }

  #note(): void {
    this.#progress.set(this.#underWay > 0 ? `${this.#page} ${this.#upTo}` : null);
  }
}

export function isHeld({ release }: Message): boolean {
  return release === 'held';
}
