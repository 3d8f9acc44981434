import type { History } from './history.js';
import { MemoryHistory } from './memory-history.js';
import type { Message } from './message.js';
import { StoredHistory } from './stored-history.js';

const PAGE_LENGTH = 50;
/** The note that holds the order of the last message that the shopper has seen. */
const READ_UP_TO = 'read up to';

/** What a tab tells the others of a write. */
export type News = 'changed' | 'sent' | 'cleared';

/**
 * The part of the history that is on screen. It is read back after every write, here or in another tab, so what is
 * shown is what is stored. Once storage fails, the conversation goes on in memory.
 */
export class Transcript {
  messages: readonly Message[] = [];

  readonly #stored: StoredHistory;
  readonly #tabs: BroadcastChannel;
  readonly #onChange: () => void;
  #history: History;
  /** The order from which messages are shown; undefined until the first page is read. */
  #from: number | undefined;
  #readUpTo = 0;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(name: string, listeners: { onChange: () => void; onWriteElsewhere: (news: News) => void }) {
    this.#history = this.#stored = new StoredHistory(name);
    this.#onChange = listeners.onChange;
    this.#tabs = new BroadcastChannel(name);
    this.#tabs.onmessage = ({ data }: MessageEvent<News>) => listeners.onWriteElsewhere(data);
  }

  /** False once storage has failed. */
  get saved(): boolean {
    return this.#history === this.#stored;
  }

  get hasEarlier(): boolean {
    return Boolean(this.#from);
  }

  /** How many of the replies on screen the shopper has yet to see. */
  get unread(): number {
    return this.messages.filter(
      ({ sender, order, deleted }) => sender === 'agent' && order > this.#readUpTo && !deleted,
    ).length;
  }

  markRead(): Promise<void> {
    const order = (this.#readUpTo = this.messages.at(-1)?.order ?? 0);
    return this.write((history) => history.note(READ_UP_TO, order));
  }

  /** Runs `task` after those before it, and again in memory if storage fails. */
  read<T>(task: (history: History) => Promise<T>): Promise<T> {
    const result = this.#queue
      .then(() => task(this.#history))
      .catch((error: unknown) => {
        console.warn('Sotto: the history cannot be stored, and is kept in memory.', error);
        this.#history = new MemoryHistory(this.messages, this.#stored);
        this.#from = 0;
        this.#onChange();
        return task(this.#history);
      });
    this.#queue = result;
    return result;
  }

  /** Like `read`, and then shows the change in every tab. */
  write<T>(task: (history: History) => Promise<T>, news: News = 'changed'): Promise<T> {
    return this.read(async (history) => {
      const result = await task(history);
      this.#tabs.postMessage(news);
      await this.#show(history);
      return result;
    });
  }

  refresh(): Promise<void> {
    return this.read((history) => this.#show(history));
  }

  showEarlier(): Promise<void> {
    return this.read(async (history) => {
      this.#from = await history.pageStart(this.#from ?? Infinity, PAGE_LENGTH);
      await this.#show(history);
    });
  }

  async clear(): Promise<void> {
    await this.write((history) => history.clear(), 'cleared');
    // Storage that filled up still holds the earlier messages. If they cannot be deleted, the caller must know.
    if (!this.saved) await this.#stored.clear();
  }

  async #show(history: History): Promise<void> {
    this.#from ??= await history.pageStart(Infinity, PAGE_LENGTH);
    this.messages = await history.since(this.#from);
    const readUpTo = Number((await history.recall(READ_UP_TO)) ?? 0);
    // A mark that is still on its way to the history holds.
    this.#readUpTo = this.messages.length === 0 ? 0 : Math.max(this.#readUpTo, readUpTo);
    if (this.messages.length === 0) this.#from = undefined;
    this.#onChange();
  }
}
