// The page's conversation. It outlives its element, which a single-page app may replace in the middle of a message.
import { Chat } from '../chat.js';
import { STORAGE_NAME } from '../history/bookmarks.js';
import { readSettings } from '../settings.js';
import { getOwner } from './owner.js';

let chat: Promise<Chat> | undefined;

function requireOwner(): HTMLElement {
  const owner = getOwner();
  if (!owner) throw new Error('The page has no <sotto-chat>');
  return owner;
}

export function loadChat(): Promise<Chat> {
  requireOwner();
  return (chat ??= Chat.load({
    name: STORAGE_NAME,
    settings: () => readSettings(requireOwner()),
    announce: (type, detail) => requireOwner().dispatchEvent(new CustomEvent(type, { detail, bubbles: true })),
  }));
}
