import { openDB } from 'idb';

/** Runs `task` while no other tab runs one under this name. A tab that closes or crashes gives the lock up. */
export async function withTabLock(name: string, task: () => Promise<void>): Promise<void> {
  if (isSecureContext) return navigator.locks.request(name, task);
  const lock = await upgradeAlone(`${name} lock`);
  return task().finally(() => lock.close());
}

/** Pages without HTTPS have no Web Locks. But a database is upgraded only once every other connection has closed. */
async function upgradeAlone(name: string) {
  for (;;) {
    const current = await openDB(name);
    current.close();
    let upgraded = false as boolean;
    // If another tab took this version first, ours opens with no upgrade or is refused as too old.
    const database = await openDB(name, current.version + 1, { upgrade: () => (upgraded = true) }).catch(
      (error: unknown) => {
        if (error instanceof DOMException && error.name === 'VersionError') return undefined;
        throw error;
      },
    );
    if (database && upgraded) return database;
    database?.close();
  }
}
