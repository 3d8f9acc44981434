import type { Draft, Message } from '../message.js';

/** Where the messages of one conversation are kept. Each call is atomic, also between tabs. */
export interface History {
  /** Appends a message and returns it, unless one with its id is there. */
  add(draft: Draft): Promise<Message | undefined>;
  /** Changes a message if it is still there and meets `condition`, and then returns it as it was before. */
  revise(id: string, condition: (message: Message) => boolean, changes: Partial<Draft>): Promise<Message | undefined>;
  get(id: string): Promise<Message | undefined>;
  /** The order at which the last `count` messages under `before` begin, or 0 if nothing is older than they are. */
  pageStart(before: number, count: number): Promise<number>;
  /** The messages from `order` on that are under `before`, oldest first. */
  range(order: number, before: number): Promise<Message[]>;
  /** The messages that wait for a translation, oldest first: all of them, or the first `count`. */
  pending(count?: number): Promise<Message[]>;
  /** The oldest message that a transport has yet to carry. */
  nextToSend(): Promise<Message | undefined>;
  /** Keeps a small value that belongs to the conversation, such as a transport's token. */
  note(key: string, value: unknown): Promise<void>;
  recall(key: string): Promise<unknown>;
  /** Deletes the messages and the notes. */
  clear(): Promise<void>;
}
