import { once } from 'node:events';

/** Starts a server on a free loopback port. `dropConnections` cuts all that are open, as a lost network would. */
export async function listenOnLoopback(server) {
  // A server that ends idle connections may end one just as a slow client uses it again.
  server.keepAliveTimeout = 0;
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const dropConnections = () => sockets.forEach((socket) => socket.destroy());
  return {
    port: server.address().port,
    dropConnections,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      dropConnections();
      await closed;
    },
  };
}
