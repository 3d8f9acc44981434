import type { Draft, Message } from '../message.js';
import type { History } from './history.js';

/** A history that lasts as long as the page, for browsers that refuse storage and shops that want none. */
export class MemoryHistory implements History {
  #messages: Message[];
  readonly #notes = new Map<string, unknown>();
  #earlier: History | undefined;

  /** It goes on from `earlier`, whose notes may still be readable when its disk is full. */
  constructor(messages: readonly Message[], earlier?: History) {
    this.#messages = [...messages];
    this.#earlier = earlier;
  }

  add(draft: Draft): Promise<void> {
    const order = (this.#messages.at(-1)?.order ?? 0) + 1;
    if (!this.#messages.some(({ id }) => id === draft.id)) this.#messages.push({ ...draft, order });
    return Promise.resolve();
  }

  revise(id: string, condition: (message: Message) => boolean, changes: Partial<Draft>) {
    const before = this.#messages.find((message) => message.id === id && condition(message));
    this.#messages = this.#messages.map((message) => (message === before ? { ...message, ...changes } : message));
    return Promise.resolve(before);
  }

  get(id: string): Promise<Message | undefined> {
    return Promise.resolve(this.#messages.find((message) => message.id === id));
  }

  /** Memory holds only what the page has shown, so all of it is one page. */
  pageStart(): Promise<number> {
    return Promise.resolve(0);
  }

  since(order: number): Promise<Message[]> {
    return Promise.resolve(this.#messages.filter((message) => message.order >= order));
  }

  pending(count?: number): Promise<Message[]> {
    return Promise.resolve(this.#messages.filter(({ status }) => status === 'pending').slice(0, count));
  }

  nextToSend(): Promise<Message | undefined> {
    return Promise.resolve(this.#messages.find(({ delivery }) => delivery === 'queued'));
  }

  note(key: string, value: unknown): Promise<void> {
    this.#notes.set(key, value);
    return Promise.resolve();
  }

  recall(key: string): Promise<unknown> {
    if (this.#notes.has(key) || !this.#earlier) return Promise.resolve(this.#notes.get(key));
    return this.#earlier.recall(key).catch(() => undefined);
  }

  clear(): Promise<void> {
    this.#messages = [];
    this.#notes.clear();
    this.#earlier = undefined;
    return Promise.resolve();
  }
}
