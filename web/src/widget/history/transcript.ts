import type { Draft, Message } from '../message.js';
import type { LanguageNote } from '../translation/shopper-language.js';
import type { History } from './history.js';
import { MemoryHistory } from './memory-history.js';
import { StoredHistory } from './stored-history.js';

const PAGE_LENGTH = 50;
/** The note that holds the order of the last message that the shopper has seen. */
const READ_UP_TO = 'read up to';
const LANGUAGE = 'language';
/** The note that holds the ids of the latest corrected messages, so that they are found beyond the page on screen. */
const CORRECTED = 'corrected';
const CORRECTIONS_KEPT = 100;

/** What a tab tells the others of a write. */
export type News = { type: 'changed' | 'sent'; id: string } | { type: 'noted' | 'cleared' };

/**
 * The part of the history that is on screen. What is written, here or in another tab, is read back, so what is
 * shown is what is stored. Once storage fails, the conversation goes on in memory.
 */
export class Transcript {
  messages: readonly Message[] = [];
  language: LanguageNote = {};

  readonly #stored: StoredHistory;
  readonly #tabs: BroadcastChannel | undefined;
  readonly #onChange: () => void;
  #history: History;
  /** The order from which messages are shown; undefined until the first page is read. */
  #from: number | undefined;
  #readUpTo = 0;
  #queue: Promise<unknown> = Promise.resolve();

  /** Unless it is `stored`, the history is this page's alone. */
  constructor(
    name: string,
    stored: boolean,
    listeners: { onChange: () => void; onWriteElsewhere: (news: News) => void },
  ) {
    this.#stored = new StoredHistory(name);
    this.#history = stored ? this.#stored : new MemoryHistory([]);
    this.#onChange = listeners.onChange;
    if (!stored) return;
    this.#tabs = new BroadcastChannel(name);
    this.#tabs.onmessage = ({ data }: MessageEvent<News>) => {
      void this.read((history) => this.#readBack(history, data));
      listeners.onWriteElsewhere(data);
    };
  }

  /** False once storage has failed, and where none is wanted. */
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
    const add = async (history: History) => {
      if (draft.corrected)
        await history.note(CORRECTED, [...(await correctedIds(history)), draft.id].slice(-CORRECTIONS_KEPT));
      await history.add(draft);
    };
    return this.#write(add, { type: 'changed', id: draft.id });
  }

  /** The messages on screen, after the corrected ones that are older. */
  withCorrections(): Promise<Message[]> {
    return this.read(async (history) => {
      const ids = (await correctedIds(history)).filter((id) => !this.messages.some((shown) => shown.id === id));
      const older = await Promise.all(ids.map((id) => history.get(id)));
      return [...older.filter((message) => message !== undefined), ...this.messages];
    });
  }

  /** The whole history. After storage has failed, its older part may still be readable there. */
  async everything(): Promise<Message[]> {
    const messages = await this.read((history) => history.since(0));
    if (this.saved || !this.#tabs) return messages;
    const stored = await this.#stored.since(0).catch(() => []);
    return [...stored.filter((older) => !messages.some(({ id }) => id === older.id)), ...messages];
  }

  /** What was learned from the message `source` is dropped if that has been deleted meanwhile. */
  noteLanguage(change: (known: LanguageNote) => LanguageNote, source?: string): Promise<void> {
    const note = async (history: History) => {
      if (source !== undefined && !(await history.get(source))) return;
      await history.note(LANGUAGE, change((await history.recall(LANGUAGE)) ?? {}));
    };
    return this.#write(note, { type: 'noted' });
  }

  /** As in `History`. */
  revise(id: string, condition: (message: Message) => boolean, changes: Partial<Draft>): Promise<Message | undefined> {
    const type = changes.delivery === 'sent' ? 'sent' : 'changed';
    return this.#write((history) => history.revise(id, condition, changes), { type, id });
  }

  markRead(): Promise<void> {
    const order = (this.#readUpTo = this.messages.at(-1)?.order ?? 0);
    return this.#write((history) => history.note(READ_UP_TO, order), { type: 'noted' });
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
      this.#tabs?.postMessage(news);
      await this.#readBack(history, news);
      return result;
    });
  }

  /** Reads only what the news is about, so that a write costs the same however many messages are shown. */
  async #readBack(history: History, news: News): Promise<void> {
    if (news.type === 'noted') await this.#recallNotes(history);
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
    await this.#recallNotes(history);
  }

  async #recallNotes(history: History): Promise<void> {
    const stored = Number((await history.recall(READ_UP_TO)) ?? 0);
    // A mark that is still on its way to the history holds.
    this.#readUpTo = Math.max(this.#readUpTo, stored);
    this.language = (await history.recall(LANGUAGE)) ?? {};
    this.#onChange();
  }
}

async function correctedIds(history: History): Promise<string[]> {
  return ((await history.recall(CORRECTED)) ?? []) as string[];
}
