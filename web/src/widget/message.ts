import type { Translation } from '../conversation.js';
import type { Languages, Sender } from '../history.js';
import type { Attachment } from '../transports/transport.js';
import type { PageProduct } from './page/product.js';

/** The longest message that can be sent, in UTF-16 units. It holds before the engine has loaded, and is under its limit. */
export const MAX_LENGTH = 20_000;

/** What a writer gives. */
export interface Content {
  /** Exactly what the sender wrote. It may be empty if one of the next three is there. */
  text: string;
  photos?: readonly File[];
  attachments?: readonly Attachment[];
  /** Where the shopper wants the answer. */
  email?: string;
  /** The agent's name. */
  name?: string;
}

/** One message as it is stored. Any change but a new optional field needs a new `FORMAT` in stored-history.ts. */
export interface Message extends Content {
  /** Its place in the conversation. The history gives it, from 1 up, so two tabs agree whatever their clocks say. */
  order: number;
  id: string;
  sender: Sender;
  /** Milliseconds since 1970. */
  time: number;
  /** As they were when it was written. */
  languages: Languages;
  /** What the conversation was about when it was written. */
  product: PageProduct | undefined;

  status: 'pending' | 'translated' | 'untranslated';
  translation: string | null;
  warnings: Translation['warnings'];
  /** From 0 to 1. Absent where no model made the translation. */
  confidence?: number | undefined;
  /** The sender chose or wrote the translation, so it is used again for the same words. */
  corrected?: true;

  /**
   * In which form a customer's message goes out. It is `held` until it has a translation or has waited long enough, and
   * never changes after that, so every attempt sends the same. Absent on the agent's messages.
   */
  release?: 'held' | 'translated' | 'as-written';
  /** Names the page that released it. */
  releasedBy?: string;
  /** Absent if no transport carries it. */
  delivery?: 'queued' | 'sent' | 'refused';
  /** Set while a queued message has failed. `at` is in milliseconds since 1970, and binds every tab. */
  retry?: { failures: number; at: number } | undefined;
  /** The agent took it back, and its content is gone. */
  deleted?: true;
}

export type Draft = Omit<Message, 'order'>;

/** A translation, as far as the widget uses it. */
export type Rendering = Pick<Translation, 'text' | 'warnings'> & Pick<Message, 'confidence'>;

/** A translation that is settled before its message is added. */
export type Prepared = Rendering & Pick<Message, 'corrected'>;

export function isUnsure({ confidence = 1 }: Pick<Message, 'confidence'>): boolean {
  return confidence < 0.5;
}

/** What the page is told about a customer's message. */
export interface MessageDetail {
  id: string;
  time: number;
  original: { text: string; language: string };
  translation: { text: string; language: string } | null;
  warnings: Translation['warnings'];
  unsure: boolean;
}

export function otherSide(sender: Sender): Sender {
  return sender === 'customer' ? 'agent' : 'customer';
}

export function detailOf(message: Draft): MessageDetail {
  const { id, time, sender, text, translation, warnings, languages } = message;
  return {
    id,
    time,
    original: { text, language: languages[sender] },
    translation: translation === null ? null : { text: translation, language: languages[otherSide(sender)] },
    warnings,
    unsure: isUnsure(message),
  };
}
