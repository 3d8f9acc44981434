import { onAbort, unlessAborted } from '../abort.js';
import { TransportError } from './transport.js';

export function sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
  return unlessAborted(signal, new Promise((resolve) => setTimeout(resolve, milliseconds)));
}

export function repeatUntilAborted(signal: AbortSignal, milliseconds: number, task: () => void): void {
  const timer = setInterval(task, milliseconds);
  onAbort(signal, () => clearInterval(timer));
}

/** A signal that aborts with its parent, or when nothing has been heard for too long. A dead network says nothing. */
export class Watchdog {
  readonly #controller = new AbortController();
  readonly #bark: () => void;
  readonly #patience: number;
  readonly #unlink: () => void;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `setting` names the address that is watched. `patience` is in milliseconds. */
  constructor(parent: AbortSignal, setting: string, patience: number) {
    const message = `The server at ${setting} was silent for ${Math.round(patience / 1000)} s.`;
    this.#bark = () => this.#controller.abort(new TransportError('unreachable', message));
    this.#patience = patience;
    this.heard();
    this.#unlink = onAbort(parent, () => {
      clearTimeout(this.#timer);
      this.#controller.abort(parent.reason);
    });
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  heard(): void {
    clearTimeout(this.#timer);
    if (!this.signal.aborted) this.#timer = setTimeout(this.#bark, this.#patience);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#unlink();
  }
}

/** Runs `task` one call at a time. Calls that come during a run share the next one, which begins after all of them. */
export function coalesce(task: () => Promise<void>): () => Promise<void> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | undefined;
  return () => {
    next ??= running.then(() => {
      next = undefined;
      return task();
    });
    running = next.catch(() => undefined);
    return next;
  };
}
