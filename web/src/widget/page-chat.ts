// A page has one conversation. It outlives its element, which a single-page app may replace in the middle of a message.
import { STORAGE_NAME } from './bookmarks.js';
import type { Chat } from './chat.js';
import { readSettings } from './settings.js';

let owner: HTMLElement | undefined;
let chat: Promise<Chat> | undefined;

/** From now on, the conversation takes its settings from `element` and fires its events there. */
export function setOwner(element: HTMLElement): void {
  owner = element;
}

export function hasOwner(): boolean {
  return owner?.isConnected ?? false;
}

function requireOwner(): HTMLElement {
  if (!owner) throw new Error('The page has no <sotto-chat>');
  return owner;
}

/** Every caller waits on the same promise, so messages are added in the order of the calls. */
export function loadChat(): Promise<Chat> {
  return (chat ??= load().catch((error: unknown) => {
    chat = undefined;
    throw error;
  }));
}

async function load(): Promise<Chat> {
  const { Chat } = await import('./chat.js');
  requireOwner();
  return Chat.load({
    name: STORAGE_NAME,
    settings: () => readSettings(requireOwner()),
    announce: (type, detail) => requireOwner().dispatchEvent(new CustomEvent(type, { detail, bubbles: true })),
  });
}
