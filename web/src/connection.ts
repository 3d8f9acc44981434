import { openChannel } from '#platform';
import { SottoError } from './errors.js';
import type { Progress } from './monitor.js';
import type { Answers, Call, Channel, Reply, Settings } from './protocol.js';

export interface CallContext {
  /** Any of them ends the call. */
  signals?: (AbortSignal | undefined)[];
  onProgress?: (progress: Progress) => void;
  onText?: (text: string) => void;
}

interface PendingCall extends CallContext {
  claim: number;
  resolve: (answer: Answers[Call['method']]) => void;
  reject: (reason: unknown) => void;
}

const connections = new Map<string, Connection>();

/** Calls to the host that all instances with the same settings share. The next call replaces a host that has died. */
export class Connection {
  readonly #settings: Settings;
  readonly #claims = new Set<number>();
  readonly #pending = new Map<number, PendingCall>();
  #channel: Channel | undefined;
  #lastId = 0;

  static for(settings: Settings): Connection {
    const key = JSON.stringify(settings);
    const connection = connections.get(key) ?? new Connection(settings);
    connections.set(key, connection);
    return connection;
  }

  private constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** Returns the id of a new claim. The host runs until the last claim is released. */
  claim(): number {
    this.#claims.add(++this.#lastId);
    return this.#lastId;
  }

  /** The claim's running calls are rejected with `reason`. */
  release(claim: number, reason: unknown): void {
    for (const [id, call] of this.#pending) if (call.claim === claim) this.#abort(id, reason);
    this.#claims.delete(claim);
    if (this.#claims.size > 0) this.#channel?.send({ type: 'release', claim });
    else this.#close();
  }

  async call<C extends Call>(claim: number, call: C, context: CallContext): Promise<Answers[C['method']]> {
    const { signals = [] } = context;
    for (const signal of signals) signal?.throwIfAborted();
    const id = ++this.#lastId;
    const abort = (event: Event) => this.#abort(id, (event.target as AbortSignal).reason);
    for (const signal of signals) signal?.addEventListener('abort', abort);
    try {
      return (await new Promise<unknown>((resolve, reject) => {
        this.#pending.set(id, { ...context, claim, resolve, reject });
        this.#channel ??= this.#open();
        this.#channel.send({ type: 'call', id, call });
      })) as Answers[C['method']];
    } finally {
      this.#pending.delete(id);
      for (const signal of signals) signal?.removeEventListener('abort', abort);
    }
  }

  #abort(id: number, reason: unknown): void {
    this.#pending.get(id)?.reject(reason);
    this.#pending.delete(id);
    this.#channel?.send({ type: 'abort', id });
  }

  #open(): Channel {
    const channel: Channel = openChannel(this.#settings, {
      receive: (reply) => {
        if (channel === this.#channel) this.#receive(reply);
      },
      fail: (error) => {
        if (channel === this.#channel) this.#fail(error);
      },
    });
    return channel;
  }

  #receive(reply: Reply): void {
    if (reply.type === 'error' && reply.code === 'engine-crashed') {
      this.#fail(new SottoError(reply.code, reply.message));
      return;
    }
    const call = this.#pending.get(reply.id);
    if (reply.type === 'answer') call?.resolve(reply.answer);
    else if (reply.type === 'error') call?.reject(new SottoError(reply.code, reply.message));
    else if (reply.type === 'progress') call?.onProgress?.(reply.progress);
    else call?.onText?.(reply.text);
  }

  #fail(error: SottoError): void {
    this.#close();
    for (const call of this.#pending.values()) call.reject(error);
  }

  #close(): void {
    this.#channel?.close();
    this.#channel = undefined;
  }
}
