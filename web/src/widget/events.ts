import type { Translation } from '../conversation.js';
import type { Sender } from '../history.js';
import type { MessageDetail } from './message.js';
import type { PageProduct } from './page/product.js';

/** The `detail` of each event that `<sotto-chat>` fires. */
export interface EventDetails {
  'sotto-open': null;
  'sotto-close': null;
  'sotto-message': MessageDetail;
  'sotto-translation': MessageDetail;
  'sotto-unread': { count: number };
  'sotto-language': { language: string };
  'sotto-product': { product: PageProduct | null };
  'sotto-explanation': { sender: Sender; text: string; translation: Translation };
}

export type ChatEvents = { [Type in keyof EventDetails]: CustomEvent<EventDetails[Type]> };

export type Announce = <Type extends keyof EventDetails>(type: Type, detail: EventDetails[Type]) => void;
