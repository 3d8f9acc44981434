import { TransportError } from '../../transports/transport.js';
import { ownTransports, type TransportLoader } from './own-transports.js';

type Attributes = Record<string, string>;

interface Kind {
  /** The attributes that say whose conversation it is. A token is never shown to a service that did not issue it. */
  identity: string[];
  load(attributes: Attributes): TransportLoader;
}

/** By the first word of their attributes. */
const KINDS: Record<string, Kind> = {
  chatwoot: {
    identity: ['chatwoot-url', 'chatwoot-inbox'],
    load: (attributes) => async (host) =>
      (await import('../../transports/chatwoot/chatwoot.js')).createChatwoot(attributes, host),
  },
  xmpp: {
    identity: ['xmpp-url', 'xmpp-domain', 'xmpp-agent'],
    load: (attributes) => async (host) => (await import('../../transports/xmpp/xmpp.js')).createXmpp(attributes, host),
  },
  bot: {
    identity: ['bot-url'],
    load: (attributes) => async (host) => (await import('../../transports/bot/bot.js')).createBot(attributes, host),
  },
  transport: {
    identity: ['transport'],
    load:
      ({ transport = '' }) =>
      async (host) => {
        // The script that defines it may come after ours.
        if (!ownTransports.has(transport) && document.readyState !== 'complete') {
          await new Promise((resolve) => addEventListener('load', resolve, { once: true }));
        }
        const create = ownTransports.get(transport);
        if (create) return create(host);
        throw new TransportError('wrong-setting', `transport is "${transport}", but defineTransport has no such name`);
      },
  },
};

/** The transport that the element's attributes ask for, and a name for the service that it leads to. */
export function chooseTransport(attributes: Attributes): { service: string; create: TransportLoader } {
  const names = Object.keys(attributes);
  const [kind, second] = new Set(names.map((name) => KINDS[name.replace(/-.*/, '')]));
  if (!kind || second) {
    throw new TransportError('wrong-setting', `A chat has one transport, but these are all set: ${names.join(', ')}`);
  }
  return { service: JSON.stringify(kind.identity.map((name) => attributes[name])), create: kind.load(attributes) };
}
