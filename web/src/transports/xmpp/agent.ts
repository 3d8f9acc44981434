import { xml } from '@xmpp/client';
import { randomSecret } from '../secret.js';
import type { Element } from './session.js';

/** Chat states, XEP-0085. */
export const CHAT_STATES = 'http://jabber.org/protocol/chatstates';

export type ChatState = 'active' | 'composing';

/** The other side of the chat, with any number of apps. */
export class Agent {
  readonly #address: string;

  constructor(address: string) {
    this.#address = address.toLowerCase();
  }

  /** A stanza to the agent. */
  chat(state: ChatState, ...children: Element[]): Element {
    return xml(
      'message',
      { to: this.#address, type: 'chat', id: randomSecret() },
      ...children,
      xml(state, { xmlns: CHAT_STATES }),
    );
  }

  /** Anyone on the server can write to the shopper's account, and a bounce bears the agent's address too. */
  wrote({ attrs }: Element): boolean {
    return attrs.type !== 'error' && String(attrs.from).split('/')[0]?.toLowerCase() === this.#address;
  }
}
