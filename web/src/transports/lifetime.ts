import { toTransportError } from './failures.js';
import { TransportError, type TransportHost } from './transport.js';

/** Chat clients may vanish without saying that the typing has stopped. */
const TYPING_TIME = 30_000;

/** The life of one transport. Its `host` falls silent at `close`, whatever is still under way. */
export class Lifetime {
  readonly host: TransportHost;
  readonly #controller = new AbortController();
  #typingTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(host: TransportHost) {
    const guard = async <T>(call: () => Promise<T>) => {
      this.signal.throwIfAborted();
      return call().catch((error: unknown) => Promise.reject(toTransportError(error)));
    };
    this.host = {
      state: {
        get: (key) => guard(() => host.state.get(key)),
        set: (key, value) => guard(() => host.state.set(key, value)),
      },
      context: () => host.context(),
      receive: (message) => guard(() => host.receive(message)),
      remove: (id) => guard(() => host.remove(id)),
      notify: (event) => {
        if (!this.signal.aborted) host.notify(event);
      },
    };
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  showTyping(active: boolean): void {
    if (!active && this.#typingTimer === undefined) return;
    clearTimeout(this.#typingTimer);
    this.#typingTimer = active ? setTimeout(() => this.showTyping(false), TYPING_TIME) : undefined;
    this.host.notify({ type: 'typing', active });
  }

  close(): void {
    clearTimeout(this.#typingTimer);
    this.#controller.abort(new TransportError('unreachable', 'The transport is closed.'));
  }
}
