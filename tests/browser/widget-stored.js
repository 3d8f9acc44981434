import { FIXTURES } from '../support/paths.js';
import { readJson } from '../support/folders.js';

/** What a release with history format 1 left in a browser after a conversation through Chatwoot. Never rewrite it. */
export const FORMAT_1 = readJson(FIXTURES, 'history/format-1.json');

/** Runs in the page: writes a sample's database, with no code of the widget's. */
export async function restore({ name, version, stores }) {
  const revive = ({ name, type, base64 }) =>
    new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name, { type });
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const [storeName, { keyPath, autoIncrement, indexes, records }] of Object.entries(stores)) {
      const store = request.result.createObjectStore(storeName, { keyPath, autoIncrement });
      for (const index of indexes) store.createIndex(index.name, index.keyPath, { unique: index.unique });
      for (const { key, value } of records) {
        store.put(value.photos ? { ...value, photos: value.photos.map(revive) } : value, keyPath ? undefined : key);
      }
    }
  };
  await new Promise((resolve) => (request.onsuccess = resolve));
  request.result.close();
}

/** Runs in the page: how many messages and notes are stored. */
export async function countRecords() {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await result(indexedDB.open('sotto:/sotto/'));
  return Promise.all(['messages', 'notes'].map((name) => result(database.transaction(name).objectStore(name).count())));
}

/** A sample with `count` translated messages. */
export function historyOf(count) {
  const { messages, notes } = FORMAT_1.stores;
  const records = Array.from({ length: count }, (_, index) => ({
    value: { ...messages.records[4].value, id: String(index), order: index + 1 },
  }));
  return { ...FORMAT_1, stores: { messages: { ...messages, records }, notes: { ...notes, records: [] } } };
}
