// The one script that a shop includes. Keep its static imports small: every visitor loads them.
import type * as Library from '../index.js';
import { ChatElement } from './element/chat-element.js';
import type { ChatEvents } from './events.js';

export type { ChatElement };
export type { ChatEvents };
export type { ExportedHistory } from './history/export.js';
export type { MessageDetail } from './message.js';
export { defineTransport } from './delivery/own-transports.js';
export { TransportError } from '../transports/transport.js';
export type { Incoming, Outgoing, Transport, TransportEvent, TransportHost } from '../transports/transport.js';

// The library's entry points are all asynchronous, so they can be offered here and loaded by their first call.
const library = () => import('../index.js');

export const Translator: Pick<typeof Library.Translator, 'create' | 'availability'> = {
  create: async (options) => (await library()).Translator.create(options),
  availability: async (options) => (await library()).Translator.availability(options),
};

export const Conversation: Pick<typeof Library.Conversation, 'create'> = {
  create: async (options) => (await library()).Conversation.create(options),
};

declare global {
  interface HTMLElementTagNameMap {
    'sotto-chat': ChatElement;
  }
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- The events bubble, so every target gets them.
  interface GlobalEventHandlersEventMap extends ChatEvents {}
}

// A theme and a plug-in may each include the script, and a server that renders the page has no elements.
if (typeof customElements === 'object' && !customElements.get('sotto-chat'))
  customElements.define('sotto-chat', ChatElement);
