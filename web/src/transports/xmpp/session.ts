import { client, xml, type Client, type Options } from '@xmpp/client';
import { onAbort, unlessAborted } from '../../abort.js';
import type { Line } from '../link.js';
import { Watchdog } from '../timing.js';
import { TransportError } from '../transport.js';

export type Element = ReturnType<typeof xml>;

/** Milliseconds that an answer may take. Prosody reads 10 kB a second from a client, so a long message is slow. */
const PATIENCE = 30_000;

export interface Server {
  url: string;
  domain: string;
}

export interface Account {
  username: string;
  password: string;
}

/** The server answered, and said no. */
export class Declined extends TransportError {
  constructor(readonly condition: string) {
    super('unreachable', `The server at xmpp-url answered with the error ${condition}.`);
  }
}

export function wasDeclined(error: unknown, ...conditions: string[]): error is Declined {
  return error instanceof Declined && (conditions.length === 0 || conditions.includes(error.condition));
}

/** One connection, which lasts as long as its line. Every call rejects with a `TransportError` once that has ended. */
export class Session {
  readonly resource: string;
  readonly #server: Server;
  readonly #line: Line;
  readonly #client: Client;
  /** Resolves when the server is ready for a login, with the function that makes one. */
  readonly #ready: Promise<(account: Account) => Promise<void>>;

  constructor(server: Server, resource: string, line: Line) {
    this.resource = resource;
    this.#server = server;
    this.#line = line;
    let offerLogin: (logIn: (account: Account) => Promise<void>) => void;
    this.#ready = new Promise((resolve) => (offerLogin = resolve));
    // The library's default needs `crypto.randomUUID`, which a page without HTTPS lacks.
    const userAgent = xml('user-agent');
    const options: Options & { userAgent: Element } = {
      service: server.url,
      domain: server.domain,
      resource,
      userAgent,
      timeout: PATIENCE,
      // The library goes on when this resolves, so it stays pending unless a login succeeds.
      credentials: (authenticate) =>
        new Promise((loggedIn) => offerLogin((account) => authenticate(account, 'PLAIN', userAgent).then(loggedIn))),
    };
    this.#client = client(options);
    this.#client.reconnect.stop();
    // The archive does the job of stream management (XEP-0198). The library would turn that on, in either of two
    // places, and miscounts stanzas that are sent straight after the login.
    this.#client.prependListener('element', (element) => {
      if (element.is('features')) element.remove('sm', 'urn:xmpp:sm:3').remove('authentication', 'urn:xmpp:sasl:2');
    });
    this.#client.on('error', (error) => line.fail(describe(error)));
    this.#client.on('disconnect', () => line.fail(describe(undefined)));
    // `stop` would first write a farewell to a socket that may be dead, and wait for the answer.
    onAbort(line.signal, () => this.#client.socket?.end());
  }

  /** Opens the stream, as far as the point where an account can be made or used. */
  async open(): Promise<void> {
    const { url, domain } = this.#server;
    await this.#run(() => this.#client.connect(url));
    await this.#run(() => this.#client.open({ domain }));
    await this.#run(() => this.#ready);
  }

  /** False if the server does not know the account. */
  async logIn(account: Account): Promise<boolean> {
    const online = new Promise((resolve) => this.#client.once('online', resolve));
    try {
      await this.#run(async () => (await this.#ready)(account));
    } catch (error) {
      if (wasDeclined(error, 'not-authorized')) return false;
      throw error;
    }
    await this.#run(() => online);
    return true;
  }

  /** Returns the function that ends the listening. */
  onMessage(listener: (message: Element) => void): () => void {
    const onStanza = (stanza: Element) => {
      if (stanza.is('message')) listener(stanza);
    };
    this.#client.on('stanza', onStanza);
    return () => this.#client.off('stanza', onStanza);
  }

  /** Nothing confirms it. */
  send(stanza: Element): Promise<void> {
    return this.#run(() => this.#client.send(stanza));
  }

  /** Sends a message that has an id, and returns false if it bounces. */
  async deliver(message: Element): Promise<boolean> {
    let delivered = true;
    const stop = this.onMessage(({ attrs }) => {
      if (attrs.type === 'error' && attrs.id === message.attrs.id) delivered = false;
    });
    try {
      await this.send(message);
      // Servers deal with stanzas in order, so any answer to a ping on the same way comes after the bounce.
      await this.attempt('get', xml('ping', { xmlns: 'urn:xmpp:ping' }), String(message.attrs.to));
      return delivered;
    } finally {
      stop();
    }
  }

  /** Returns the whole answer, or rejects with `Declined`. */
  request(type: 'get' | 'set', payload: Element, to?: string): Promise<Element> {
    return this.#run(() => this.#client.iqCaller.request(xml('iq', { type, to }, payload), PATIENCE));
  }

  /** A request that may be declined. */
  async attempt(type: 'get' | 'set', payload: Element, to?: string): Promise<void> {
    await this.request(type, payload, to).catch((error: unknown) => {
      if (!wasDeclined(error)) throw error;
    });
  }

  async #run<T>(call: () => Promise<T>): Promise<T> {
    const { signal, fail } = this.#line;
    signal.throwIfAborted();
    const watchdog = new Watchdog(signal, 'xmpp-url', PATIENCE);
    try {
      return await unlessAborted(watchdog.signal, call());
    } catch (cause) {
      const error = describe(cause);
      if (!wasDeclined(error)) fail(error);
      throw error;
    } finally {
      watchdog.stop();
    }
  }
}

/** The library's errors carry the stanza that caused them, so only their condition is passed on. */
function describe(error: unknown): TransportError {
  if (error instanceof TransportError) return error;
  const { name, condition } = (error ?? {}) as { name?: string; condition?: string };
  if (condition === 'host-unknown') {
    return new TransportError('wrong-setting', 'The server at xmpp-url does not serve the domain in xmpp-domain.');
  }
  if (name === 'SASLError' && condition !== 'not-authorized' && condition !== 'temporary-auth-failure') {
    return new TransportError('wrong-setting', 'The domain in xmpp-domain must offer logins by password, with PLAIN.');
  }
  if (condition && name !== 'StreamError') return new Declined(condition);
  return new TransportError(
    'unreachable',
    `The connection to xmpp-url ended${condition ? ` with the error ${condition}` : ''}. If the network is up, ` +
      "check xmpp-url and the page's connect-src.",
  );
}
