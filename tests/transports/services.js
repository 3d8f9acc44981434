import { createBot } from '../../web/src/transports/bot/bot.ts';
import { createChatwoot } from '../../web/src/transports/chatwoot/chatwoot.ts';
import { createXmpp } from '../../web/src/transports/xmpp/xmpp.ts';
import { startProsody } from '../support/prosody.js';
import { startBot } from '../support/stand-in-bot.js';
import { startChatwoot } from '../support/stand-in-chatwoot.js';

/**
 * Each transport with the service that it talks to, as contract.test.js needs them. `start()` gives:
 *
 * - `settings`, of which `address` names the one that leads to the server;
 * - `received()`: what the other side has read, without what only tells it the context;
 * - `reply(text)`, if the other side can write whenever it likes;
 * - `setFaults(choose)`: `choose(carriesMessage)` is asked about everything that goes out, and returns 'drop',
 *   'lose-answer', 'late', 'throttle' or nothing;
 * - `dropConnections()`, `secrets()`, `conversations()` (how many the service has) and `close()`.
 */
export const SERVICES = [
  {
    name: 'Chatwoot',
    create: createChatwoot,
    address: 'chatwoot-url',
    twoWay: true,
    async start() {
      const chatwoot = await startChatwoot({ messagesPerMinute: Infinity, requestsPerMinute: Infinity });
      return {
        ...chatwoot,
        ...chatwoot.agent,
        // Longer than the stand-in ever works on a request.
        settings: { ...chatwoot.settings, 'chatwoot-timeout': '0.1' },
        setFaults(choose) {
          chatwoot.fault = ({ method, path }) => choose(method === 'POST' && path.endsWith('/messages'));
        },
        dropConnections: chatwoot.dropSockets,
        conversations: () => chatwoot.desk.contacts.length,
      };
    },
  },
  {
    name: 'XMPP',
    create: createXmpp,
    address: 'xmpp-url',
    twoWay: true,
    async start() {
      const { agent, proxy, ...prosody } = await startProsody();
      return {
        ...prosody,
        received: () => agent.received().map((text) => text.split('\n\nℹ')[0]),
        reply: agent.reply,
        setFaults(choose) {
          proxy.fault = (stanza) => choose(stanza.includes('<body>'))?.replace('throttle', 'drop');
        },
        dropConnections: proxy.dropConnections,
        conversations: prosody.accounts,
      };
    },
  },
  {
    name: 'the bot',
    create: createBot,
    address: 'bot-url',
    twoWay: false,
    async start() {
      const bot = await startBot();
      const questions = ({ messages }) => messages.flatMap(({ role, content }) => (role === 'user' ? content : []));
      return {
        ...bot,
        // An endpoint keeps nothing, so what it knows is in the last request.
        received: () => (bot.requests.length > 0 ? questions(bot.requests.at(-1)) : []),
        setFaults(choose) {
          bot.override = (response) => choose(true) && response.socket.end();
        },
        secrets: () => [],
        conversations: () => bot.requests.length,
      };
    },
  },
];
