import { WebSocketServer } from 'ws';

const PING_INTERVAL = 3_000;

/**
 * Action Cable with Chatwoot's RoomChannel (app/channels/room_channel.rb). It keeps nothing for a client that is away.
 * `isToken` says whether a token belongs to a contact, and `presence` gives the data of a `presence.update`.
 */
export function startCable({ isToken, presence }) {
  const server = new WebSocketServer({
    noServer: true,
    handleProtocols: (offered) => offered.has('actioncable-v1-json') && 'actioncable-v1-json',
  });
  const send = (socket, frame) => socket.send(JSON.stringify(frame));
  /** For each socket, its tokens by the identifier that subscribed to them. */
  const subscriptions = new WeakMap();

  function publish(token, event, data) {
    for (const socket of server.clients) {
      for (const [identifier, subscribed] of subscriptions.get(socket)) {
        if (subscribed === token) send(socket, { identifier, message: { event, data } });
      }
    }
  }

  function obey(socket, { command, identifier, data }) {
    // Rails logs a command that raises, and does not answer it: a malformed one, or one with an unknown token.
    if (typeof identifier !== 'string') return;
    const { channel, pubsub_token: token } = JSON.parse(identifier);
    const own = subscriptions.get(socket);
    if (command === 'subscribe' && channel === 'RoomChannel' && isToken(token) && !own.has(identifier)) {
      // The presence that `subscribed` broadcasts can come before the stream is attached, so it is left out.
      own.set(identifier, token);
      send(socket, { identifier, type: 'confirm_subscription' });
    }
    if (command === 'unsubscribe') own.delete(identifier);
    if (command === 'message' && own.has(identifier) && JSON.parse(data).action === 'update_presence') {
      publish(token, 'presence.update', presence());
    }
  }

  const pings = setInterval(() => {
    for (const socket of server.clients) send(socket, { type: 'ping', message: Math.floor(Date.now() / 1000) });
  }, PING_INTERVAL);

  return {
    publish,
    upgrade(request, connection, head) {
      server.handleUpgrade(request, connection, head, (socket) => {
        subscriptions.set(socket, new Map());
        socket.on('message', (frame) => obey(socket, JSON.parse(frame))).on('error', () => socket.terminate());
        send(socket, { type: 'welcome' });
      });
    },
    /** The tokens that someone listens to. */
    tokens: () => [...server.clients].flatMap((socket) => [...subscriptions.get(socket).values()]),
    dropSockets: () => server.clients.forEach((socket) => socket.terminate()),
    stop: () => clearInterval(pings),
  };
}
