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

  add(draft: Draft): Promise<Message | undefined> {
    if (this.#messages.some(({ id }) => id === draft.id)) return Promise.resolve(undefined);
    const added = { ...draft, order: (this.#messages.at(-1)?.order ?? 0) + 1 };
    this.#messages.push(added);
    return Promise.resolve(added);
  }

  revise(id: string, condition: (message: Message) => boolean, changes: Partial<Draft>) {
    const before = this.#messages.find((message) => message.id === id && condition(message));
    this.#messages = this.#messages.map((message) => (message === before ? { ...message, ...changes } : message));
    return Promise.resolve(before);
  }

  get(id: string): Promise<Message | undefined> {
    return Promise.resolve(this.#messages.find((message) => message.id === id));
  }

  pageStart(before: number, count: number): Promise<number> {
    const older = this.#messages.filter(({ order }) => order < before).at(-count - 1);
    return Promise.resolve(older ? older.order + 1 : 0);
  }

  range(from: number, before: number): Promise<Message[]> {
    return Promise.resolve(this.#messages.filter(({ order }) => order >= from && order < before));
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
