import { MAX_CORRECTIONS } from '../../context.js';
import type { Draft, Message } from '../message.js';
import type { LanguageNote } from '../translation/shopper-language.js';
import type { History } from './history.js';
import { MemoryHistory } from './memory-history.js';
import { StoredHistory } from './stored-history.js';

const PAGE_LENGTH = 50;
/** The most messages on screen, beyond those that the reader asked for. Older ones make way, so a page stays small. */
const ROOM = 200;
/** The note that holds the order of the last message that the shopper has seen. */
const READ_UP_TO = 'read up to';
const LANGUAGE = 'language';
/** The note that holds the ids of the latest corrected messages, so that they are found beyond the page on screen. */
const CORRECTED = 'corrected';

/** What a tab tells the others of a write. */
export type News = { type: 'changed' | 'sent'; id: string } | { type: 'noted' | 'cleared' };

/**
 * The part of the history that is on screen. A write, here or in another tab, is shown once it is stored. Once storage
 * fails, the conversation goes on in memory.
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
  #room = ROOM;
  #readUpTo = 0;
  #corrected: string[] = [];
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

  /** As in `History`. */
  add(draft: Draft): Promise<Message | undefined> {
    return this.read(async (history) => {
      if (draft.corrected) await history.note(CORRECTED, [...this.#corrected, draft.id].slice(-MAX_CORRECTIONS));
      const added = await history.add(draft);
      await this.#publish(history, { type: 'changed', id: draft.id }, added);
      return added;
    });
  }

  /** As in `History`. */
  revise(id: string, condition: (message: Message) => boolean, changes: Partial<Draft>): Promise<Message | undefined> {
    const type = changes.delivery === 'sent' ? 'sent' : 'changed';
    return this.read(async (history) => {
      const before = await history.revise(id, condition, changes);
      await this.#publish(history, { type, id }, before && { ...before, ...changes });
      return before;
    });
  }

  /** What the message at `order` is translated with, whatever is on screen: the page before it, and older corrections. */
  async contextOf(order: number): Promise<Message[]> {
    let page = this.messages.filter((message) => message.order < order).slice(-PAGE_LENGTH);
    if (page.length < PAGE_LENGTH && this.hasEarlier) {
      page = await this.read(async (history) => history.range(await history.pageStart(order, PAGE_LENGTH), order));
    }
    const ids = this.#corrected.filter((id) => !page.some((message) => message.id === id));
    const others = ids[0] ? await this.read((history) => Promise.all(ids.map((id) => history.get(id)))) : [];
    return [...others.flatMap((other) => (other && other.order < order ? other : [])), ...page];
  }

  /** The whole history. After storage has failed, its older part may still be readable there. */
  async everything(): Promise<Message[]> {
    const messages = await this.read((history) => history.range(0, Infinity));
    if (this.saved || !this.#tabs) return messages;
    const stored = await this.#stored.range(0, Infinity).catch(() => []);
    const known = new Set(messages.map(({ id }) => id));
    return [...stored.filter(({ id }) => !known.has(id)), ...messages];
  }

  /** What was learned from the message `source` is dropped if that has been deleted meanwhile. */
  noteLanguage(change: (known: LanguageNote) => LanguageNote, source?: string): Promise<void> {
    return this.#write('noted', async (history) => {
      if (source !== undefined && !(await history.get(source))) return;
      await history.note(LANGUAGE, change((await history.recall(LANGUAGE)) ?? {}));
    });
  }

  markRead(): Promise<void> {
    const order = (this.#readUpTo = this.messages.at(-1)?.order ?? 0);
    return this.#write('noted', (history) => history.note(READ_UP_TO, order));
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
    return this.read((history) => this.#reload(history));
  }

  showEarlier(): Promise<void> {
    return this.read(async (history) => {
      this.#from = await history.pageStart(this.#from ?? Infinity, PAGE_LENGTH);
      this.#room = this.messages.length + ROOM;
      await this.#reload(history);
    });
  }

  async clear(): Promise<void> {
    await this.#write('cleared', (history) => history.clear());
    // Storage that filled up still holds the earlier messages. If they cannot be deleted, the caller must know.
    if (!this.saved) await this.#stored.clear();
  }

  #write(type: 'noted' | 'cleared', task: (history: History) => Promise<void>): Promise<void> {
    return this.read(async (history) => {
      await task(history);
      await this.#publish(history, { type });
    });
  }

  #publish(history: History, news: News, written?: Message): Promise<void> {
    this.#tabs?.postMessage(news);
    return this.#readBack(history, news, written);
  }

  /** Reads only what the news is about, and not even that if this tab has just `written` it. */
  async #readBack(history: History, news: News, written?: Message): Promise<void> {
    if (news.type === 'noted') return this.#recallNotes(history);
    if (this.#from === undefined || !('id' in news)) return this.#reload(history);
    const message = written ?? (await history.get(news.id));
    if (!message || message.order < this.#from) return;
    const others = this.messages.filter(({ id }) => id !== message.id);
    this.#show([...others, message].sort((one, other) => one.order - other.order));
    if (message.corrected) await this.#recallNotes(history);
    else this.#onChange();
  }

  async #reload(history: History): Promise<void> {
    this.#from ??= await history.pageStart(Infinity, PAGE_LENGTH);
    this.#show(await history.range(this.#from, Infinity));
    if (this.messages.length === 0) [this.#from, this.#readUpTo] = [undefined, 0];
    await this.#recallNotes(history);
  }

  #show(messages: Message[]): void {
    this.messages = messages.slice(-this.#room);
    if (messages.length > this.#room) this.#from = this.messages[0]?.order;
  }

  async #recallNotes(history: History): Promise<void> {
    const [readUpTo, language, corrected] = await Promise.all(
      [READ_UP_TO, LANGUAGE, CORRECTED].map((key) => history.recall(key)),
    );
    // A mark that is still on its way to the history holds.
    this.#readUpTo = Math.max(this.#readUpTo, Number(readUpTo ?? 0));
    this.language = language ?? {};
    this.#corrected = (corrected ?? []) as string[];
    this.#onChange();
  }
}
