import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket, WebSocketServer } from 'ws';
import { listenOnLoopback } from './loopback.js';

/**
 * The network between a shopper and the XMPP server at `target`. Set `fault(stanza)` to say what happens to each
 * stanza from the shopper, which it gets as text:
 *
 * - 'drop': the connection breaks, and the stanza is lost.
 * - 'lose-answer': the connection breaks, and the stanza arrives.
 * - 'late': the same, but it arrives only when `lateness()` has resolved, by default after 40 ms.
 */
export async function startXmppProxy(target) {
  const server = createServer();
  const { port, dropConnections, close } = await listenOnLoopback(server);
  const passwords = new Set();
  const proxy = {
    url: `ws://127.0.0.1:${port}/xmpp-websocket`,
    fault: () => undefined,
    lateness: () => sleep(40),
    passwords: () => [...passwords],
    dropConnections,
    close,
  };

  new WebSocketServer({ server, path: '/xmpp-websocket' }).on('connection', (shopper) => {
    const upstream = new WebSocket(target, 'xmpp');
    let queue = once(upstream, 'open');
    const inTurn = (step) => (queue = queue.then(step).catch(() => shopper.terminate()));
    let broken = false;

    shopper.on('message', (frame) => {
      if (broken) return;
      const stanza = String(frame);
      for (const [, password] of stanza.matchAll(/<password>(.+?)</g)) passwords.add(password);
      const fault = proxy.fault(stanza);
      if (fault) shopper.terminate();
      broken = Boolean(fault);
      if (fault === 'late') inTurn(proxy.lateness);
      if (fault !== 'drop') inTurn(() => upstream.send(stanza));
    });
    upstream.on('message', (frame) => shopper.send(String(frame)));
    shopper.on('error', () => shopper.terminate()).on('close', () => inTurn(() => upstream.close()));
    upstream.on('error', () => shopper.terminate()).on('close', () => shopper.close());
  });
  return proxy;
}
