import type { Reply, Request } from '../protocol.js';

const IDLE_MS = 5 * 60_000;

/**
 * Tells when a worker has had no call for a while. Phones kill pages that hold much memory, and only the worker's end
 * gives WebAssembly's back: an engine that is merely dropped stays, because an idle worker collects no garbage.
 */
export class IdleWatch {
  readonly #onIdle: (lastCall: number) => void;
  #running = 0;
  #lastCall = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(onIdle: (lastCall: number) => void) {
    this.#onIdle = onIdle;
  }

  see(message: Request | Reply): void {
    if (message.type === 'call') {
      clearTimeout(this.#timer);
      this.#running += 1;
      this.#lastCall = message.id;
    } else if ((message.type === 'answer' || message.type === 'error') && --this.#running === 0) {
      this.#timer = setTimeout(() => this.#onIdle(this.#lastCall), IDLE_MS);
    }
  }
}
