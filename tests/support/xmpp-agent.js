import { once } from 'node:events';
import { createClient } from 'stanza';

/** An agent's chat app, on StanzaJS. Like such apps, it answers to the connection that wrote last. */
export async function connectAgent(url, jid, password) {
  const client = createClient({
    jid,
    password,
    transports: { websocket: url, bosh: false },
    useStreamManagement: false,
  });
  const messages = [];
  const agent = {
    /** The full address of the shopper who wrote last. */
    shopper: undefined,
    /** The chat state that came last. */
    chatState: undefined,
    /** The text of each message that came while the app was open. */
    received: () => [...messages],
    /** The text of each message from a shopper in the agent's own archive. */
    async archived() {
      const { results } = await client.searchHistory({ paging: { max: 50 } });
      return results.map(({ item }) => item.message).flatMap(({ from, body }) => (from.startsWith(jid) ? [] : body));
    },
    /** Resolves once the server has dealt with it. `fields` are those of a message in StanzaJS. */
    async reply(body, fields) {
      client.sendMessage({ to: agent.shopper, type: 'chat', body, ...fields });
      await client.ping();
    },
    typing: (active) => agent.reply(undefined, { chatState: active ? 'composing' : 'paused' }),
    async logOut() {
      if (!client.sessionStarted) return;
      const ended = once(client, 'disconnected');
      void client.disconnect();
      await ended;
    },
  };
  client.on('message', ({ from, type, body, chatState }) => {
    if (type !== 'chat') return;
    agent.chatState = chatState;
    if (body === undefined) return;
    agent.shopper = from;
    messages.push(body);
  });
  const started = once(client, 'session:started');
  void client.connect();
  await started;
  client.sendPresence();
  await client.ping();
  return agent;
}
