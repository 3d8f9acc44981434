import type { History } from './history.js';
import { MemoryHistory } from './memory-history.js';
import type { Draft, Message } from './message.js';
import { StoredHistory } from './stored-history.js';

const PAGE_LENGTH = 50;
/** The note that holds the order of the last message that the shopper has seen. */
const READ_UP_TO = 'read up to';

/** What a tab tells the others of a write. */
export type News = { type: 'changed' | 'sent'; id: string } | { type: 'read' | 'cleared' };

/**
 * The part of the history that is on screen. What is written, here or in another tab, is read back, so what is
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
    this.#tabs.onmessage = ({ data }: MessageEvent<News>) => {
      void this.read((history) => this.#readBack(history, data));
      listeners.onWriteElsewhere(data);
    };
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

  add(draft: Draft): Promise<void> {
    return this.#write((history) => history.add(draft), { type: 'changed', id: draft.id });
  }

  /** As in `History`. */
  revise(id: string, condition: (message: Message) => boolean, changes: Partial<Draft>): Promise<Message | undefined> {
    const type = changes.delivery === 'sent' ? 'sent' : 'changed';
    return this.#write((history) => history.revise(id, condition, changes), { type, id });
  }

  markRead(): Promise<void> {
    const order = (this.#readUpTo = this.messages.at(-1)?.order ?? 0);
    return this.#write((history) => history.note(READ_UP_TO, order), { type: 'read' });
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
    await this.#write((history) => history.clear(), { type: 'cleared' });
    // Storage that filled up still holds the earlier messages. If they cannot be deleted, the caller must know.
    if (!this.saved) await this.#stored.clear();
  }

  #write<T>(task: (history: History) => Promise<T>, news: News): Promise<T> {
    return this.read(async (history) => {
      const result = await task(history);
      this.#tabs.postMessage(news);
      await this.#readBack(history, news);
      return result;
    });
  }

  /** Reads only what the news is about, so that a write costs the same however many messages are shown. */
  async #readBack(history: History, news: News): Promise<void> {
    if (news.type === 'read') await this.#recallReadMark(history);
    else if (this.#from === undefined || !('id' in news)) await this.#show(history);
    else {
      const message = await history.get(news.id);
      if (!message || message.order < this.#from) return;
      const others = this.messages.filter(({ id }) => id !== message.id);
      this.messages = [...others, message].sort((one, other) => one.order - other.order);
      this.#onChange();
    }
  }

  async #show(history: History): Promise<void> {
    this.#from ??= await history.pageStart(Infinity, PAGE_LENGTH);
    this.messages = await history.since(this.#from);
    if (this.messages.length === 0) [this.#from, this.#readUpTo] = [undefined, 0];
    await this.#recallReadMark(history);
  }

  async #recallReadMark(history: History): Promise<void> {
    const stored = Number((await history.recall(READ_UP_TO)) ?? 0);
    // A mark that is still on its way to the history holds.
    this.#readUpTo = Math.max(this.#readUpTo, stored);
    this.#onChange();
  }
}
