// What the launcher must know of earlier pages, without loading the history.

/** Several shops can share an origin, so what is stored is named by where Sotto is installed. */
export const STORAGE_NAME = `sotto:${new URL('.', import.meta.url).pathname}`;

function bookmark<Value extends string>(area: 'sessionStorage' | 'localStorage') {
  return {
    get(): Value | null {
      try {
        return window[area].getItem(STORAGE_NAME) as Value | null;
      } catch {
        return null;
      }
    },
    set(value: Value | null): void {
      try {
        if (value) window[area].setItem(STORAGE_NAME, value);
        else window[area].removeItem(STORAGE_NAME);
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
