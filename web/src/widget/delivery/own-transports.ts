import type { Transport, TransportHost } from '../../transports/transport.js';

/** Makes a transport, and may first load its code. It throws a `TransportError` for a malformed setting. */
export type TransportLoader = (host: TransportHost) => Transport | Promise<Transport>;

export const ownTransports = new Map<string, TransportLoader>();

/** Offers a transport to `<sotto-chat transport="name">`. `create` is not called until the chat is used. */
export function defineTransport(name: string, create: TransportLoader): void {
  ownTransports.set(name, create);
}
