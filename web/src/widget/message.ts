import type { Languages, Sender } from '../conversation.js';

/** The longest message that can be sent, in UTF-16 units. It holds before the engine has loaded, and is under its limit. */
export const MAX_LENGTH = 20_000;

/** One message as it is stored. A change to this shape needs a new `FORMAT` in stored-history.ts. */
export interface Message {
  /** Its place in the conversation. The history gives it, from 1 up, so two tabs agree whatever their clocks say. */
  order: number;
  id: string;
  sender: Sender;
  /** Exactly what the sender wrote. */
  text: string;
  /** Milliseconds since 1970. */
  time: number;
  /** As they were when it was written. */
  languages: Languages;
  status: 'pending' | 'translated' | 'untranslated';
  translation: string | null;
  /** Whether the page has been given it to send. Always false for the agent's messages. */
  sent: boolean;
}

export type Draft = Omit<Message, 'order'>;

/** What the page is told about a customer's message. */
export interface MessageDetail {
  id: string;
  time: number;
  original: { text: string; language: string };
  translation: { text: string; language: string } | null;
}

function otherSide(sender: Sender): Sender {
  return sender === 'customer' ? 'agent' : 'customer';
}

export function detailOf({ id, time, sender, text, translation, languages }: Message): MessageDetail {
  return {
    id,
    time,
    original: { text, language: languages[sender] },
    translation: translation === null ? null : { text: translation, language: languages[otherSide(sender)] },
  };
}

/** `crypto.randomUUID` is missing on pages without HTTPS, where the chat must still work. */
export function randomId(): string {
  return crypto.getRandomValues(new BigUint64Array(2)).join('-');
}
