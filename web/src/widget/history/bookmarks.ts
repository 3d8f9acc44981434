// What the launcher must know of earlier pages, without loading the history.

/** Several shops can share an origin, so what is stored is named by where Sotto is installed. */
export const STORAGE_NAME = `sotto:${new URL(import.meta.url).pathname.replace(/[^/]*$/, '')}`;

let allowed = () => true;

/** While `test` fails, bookmarks can be deleted but not set. */
export function allowBookmarks(test: () => boolean): void {
  allowed = test;
}

export function bookmark<Value extends string>(area: 'sessionStorage' | 'localStorage', suffix = '') {
  const key = STORAGE_NAME + suffix;
  return {
    get(): Value | null {
      try {
        return window[area].getItem(key) as Value | null;
      } catch {
        return null;
      }
    },
    set(value: Value | null): void {
      try {
        if (!value) window[area].removeItem(key);
        else if (allowed()) window[area].setItem(key, value);
      } catch {
        // Where storage is refused, the next page starts afresh.
      }
    },
  };
}

/** How the shopper left the panel on the last page in this tab; null if they have not opened it. */
export const panelBookmark = bookmark<'open' | 'closed'>('sessionStorage');

/** Set from the first message for a transport until the history is cleared, so that later visits look for replies. */
export const conversationBookmark = bookmark<'begun'>('localStorage');

/** When the history is to be deleted, in milliseconds since 1970. */
export const expiryBookmark = bookmark('localStorage', ' expiry');

export function hasExpired(): boolean {
  return Number(expiryBookmark.get() ?? Infinity) <= Date.now();
}
