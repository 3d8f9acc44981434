import type { Conversation, Translation } from '../../conversation.js';

/** A translation that is begun before it is needed. It serves only the very same request, so it changes no result. */
export class Guess {
  readonly result: Promise<Translation>;
  readonly #conversation: Conversation;
  readonly #request: string;
  readonly #end = new AbortController();

  /** `request` spells out all that the translation depends on. */
  constructor(conversation: Conversation, request: string, translate: (signal: AbortSignal) => Promise<Translation>) {
    this.#conversation = conversation;
    this.#request = request;
    this.result = translate(this.#end.signal);
    this.result.catch(() => this.drop());
  }

  answers(conversation: Conversation, request: string): boolean {
    return conversation === this.#conversation && request === this.#request && !this.#end.signal.aborted;
  }

  drop(): void {
    this.#end.abort();
  }
}
