import { onAbort, unlessAborted } from '../abort.js';
import { LONGEST_PAUSE, pauseAfter, toTransportError } from './failures.js';
import type { Lifetime } from './lifetime.js';
import { TransportError } from './transport.js';

/** A connection that ends within this many milliseconds counts as one more failure. */
const STEADY = 5_000;

/** The life of one connection. */
export interface Line {
  /** Aborts when the connection has ended, for whatever reason. */
  readonly signal: AbortSignal;
  /** Ends it as a failure. */
  readonly fail: (error: unknown) => void;
}

/** A connection for one task, beside the one that is kept up. */
export async function withLine(lifetime: Lifetime, task: (line: Line) => Promise<void>): Promise<void> {
  lifetime.signal.throwIfAborted();
  const controller = new AbortController();
  const fail = (error: unknown) => controller.abort(toTransportError(error));
  const unlink = onAbort(lifetime.signal, () => fail(lifetime.signal.reason));
  try {
    await task({ signal: controller.signal, fail });
  } finally {
    unlink();
    fail('The task has ended.');
  }
}

/** Keeps one connection up, and tells the host when it is down. */
export class Link<Connection> {
  readonly #lifetime: Lifetime;
  readonly #open: (line: Line) => Promise<Connection | null>;
  #current: { controller: AbortController; connection: Promise<Connection | null> } | undefined;
  #failures = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `open` gives null while there is no conversation to connect to. */
  constructor(lifetime: Lifetime, open: (line: Line) => Promise<Connection | null>) {
    this.#lifetime = lifetime;
    this.#open = open;
    onAbort(lifetime.signal, () => this.#end(lifetime.signal.reason));
  }

  /** The connection that is up, or else a new one, at once. */
  async up(): Promise<Connection | null> {
    // An attempt that was under way may have found no conversation just before another tab began one.
    return (this.#current && (await this.#current.connection)) ?? this.#attempt();
  }

  /** A connection that began after this call, for when the stored state or the service's has changed. */
  async renew(): Promise<Connection | null> {
    const previous = this.#current;
    await previous?.connection.catch(() => undefined);
    if (this.#current === previous) this.#end(new TransportError('unreachable', 'The connection was replaced.'));
    return this.#attempt();
  }

  #attempt(): Promise<Connection | null> {
    this.#lifetime.signal.throwIfAborted();
    clearTimeout(this.#timer);
    if (!this.#current) {
      const controller = new AbortController();
      this.#current = { controller, connection: this.#connect(controller) };
    }
    return this.#current.connection;
  }

  async #connect(controller: AbortController): Promise<Connection | null> {
    const { signal } = controller;
    let upSince = Infinity;
    const fail = (error: unknown) => {
      if (signal.aborted) return;
      if (performance.now() - upSince > STEADY) this.#failures = 0;
      this.#retryLater(toTransportError(error));
    };
    try {
      // `open` starts a turn later, when `#current` is set.
      const opening = Promise.resolve({ signal, fail }).then(this.#open);
      const connection = await unlessAborted(signal, opening);
      signal.throwIfAborted();
      upSince = performance.now();
      if (connection === null) this.#end(new TransportError('unreachable', 'There is no conversation.'));
      this.#lifetime.host.notify({ type: 'connection', error: null });
      return connection;
    } catch (error) {
      fail(error);
      throw toTransportError(error);
    }
  }

  #retryLater(error: TransportError): void {
    this.#end(error);
    // The random part spreads out the shoppers who all lost the same server.
    const pause = pauseAfter(this.#failures++) * (1 - Math.random() / 2);
    const wait = error.code === 'wrong-setting' ? LONGEST_PAUSE : Math.max(pause, error.retryAfter ?? 0);
    this.#timer = setTimeout(() => void this.up().catch(() => undefined), wait);
    this.#lifetime.host.notify({ type: 'connection', error });
  }

  #end(reason: unknown): void {
    clearTimeout(this.#timer);
    const ended = this.#current;
    this.#current = undefined;
    ended?.controller.abort(reason);
    this.#lifetime.showTyping(false);
  }
}
