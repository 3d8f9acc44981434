/** How the shopper left the panel on the last page in this tab; null if they have not opened it. */
export function recallPanel(name: string): string | null {
  try {
    return sessionStorage.getItem(name);
  } catch {
    return null;
  }
}

export function rememberPanel(name: string, state: 'open' | 'closed'): void {
  try {
    sessionStorage.setItem(name, state);
  } catch {
    // Where storage is refused, the next page starts with the panel closed.
  }
}
