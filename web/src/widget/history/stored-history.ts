import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { Draft, Message } from '../message.js';
import type { History } from './history.js';

/** The database's version. The browser refuses to open a newer one, which therefore stays untouched. */
const FORMAT = 1;

interface Schema extends DBSchema {
  messages: { key: number; value: Message; indexes: { id: string; status: Message['status']; delivery: string } };
  notes: { key: string; value: unknown };
}

/** A history in IndexedDB. The database is created by the first message, so looking at the chat stores nothing. */
export class StoredHistory implements History {
  readonly #name: string;
  #database: IDBPDatabase<Schema> | undefined;

  constructor(name: string) {
    this.#name = name;
  }

  async add(draft: Draft): Promise<Message | undefined> {
    const { store, done } = (await this.#open()).transaction('messages', 'readwrite');
    const addOnce = async () => {
      if ((await store.index('id').count(draft.id)) > 0) return undefined;
      // The store fills in `order`.
      return { ...draft, order: await store.add(draft as Message) };
    };
    const [added] = await Promise.all([addOnce(), done]);
    return added;
  }

  async revise(id: string, condition: (message: Message) => boolean, changes: Partial<Draft>) {
    const { store, done } = (await this.#open()).transaction('messages', 'readwrite');
    const change = async () => {
      const message = await store.index('id').get(id);
      if (!message || !condition(message)) return undefined;
      await store.put({ ...message, ...changes });
      return message;
    };
    const [before] = await Promise.all([change(), done]);
    return before;
  }

  async get(id: string): Promise<Message | undefined> {
    return (await this.#existing())?.getFromIndex('messages', 'id', id);
  }

  async pageStart(before: number, count: number): Promise<number> {
    const store = (await this.#existing())?.transaction('messages').store;
    const newest = await store?.openKeyCursor(IDBKeyRange.upperBound(before, true), 'prev');
    const older = await newest?.advance(count);
    return older ? older.key + 1 : 0;
  }

  async range(order: number, before: number): Promise<Message[]> {
    return (await this.#existing())?.getAll('messages', IDBKeyRange.bound(order, before, false, true)) ?? [];
  }

  async pending(count?: number): Promise<Message[]> {
    return (await this.#existing())?.getAllFromIndex('messages', 'status', 'pending', count) ?? [];
  }

  async nextToSend(): Promise<Message | undefined> {
    return (await this.#existing())?.getFromIndex('messages', 'delivery', 'queued');
  }

  async note(key: string, value: unknown): Promise<void> {
    await (await this.#open()).put('notes', value, key);
  }

  async recall(key: string): Promise<unknown> {
    return (await this.#existing())?.get('notes', key);
  }

  /** A database that is refused, or is of a newer format, has shown nothing that could be cleared. */
  async clear(): Promise<void> {
    const database = await this.#existing().catch(() => undefined);
    const transaction = database?.transaction(['messages', 'notes'], 'readwrite');
    if (!transaction) return;
    const stores = [transaction.objectStore('messages'), transaction.objectStore('notes')];
    await Promise.all([...stores.map((store) => store.clear()), transaction.done]);
  }

  async #existing(): Promise<IDBPDatabase<Schema> | undefined> {
    const exists = this.#database ?? (await indexedDB.databases()).some(({ name }) => name === this.#name);
    return exists ? this.#open() : undefined;
  }

  async #open(): Promise<IDBPDatabase<Schema>> {
    return (this.#database ??= await openDB<Schema>(this.#name, FORMAT, {
      upgrade(database) {
        const store = database.createObjectStore('messages', { keyPath: 'order', autoIncrement: true });
        store.createIndex('id', 'id', { unique: true });
        store.createIndex('status', 'status');
        store.createIndex('delivery', 'delivery');
        database.createObjectStore('notes');
      },
      // An open connection would stall a newer version's upgrade in another tab.
      blocking: () => this.#database?.close(),
    }));
  }
}
