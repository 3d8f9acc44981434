import { LONGEST_PAUSE, pauseAfter } from '../../transports/failures.js';
import type { TransportError } from '../../transports/transport.js';
import type { Transcript } from '../history/transcript.js';
import type { Draft, Message } from '../message.js';
import { withTabLock } from './tab-lock.js';

/** Makes one attempt, and resolves with what went wrong, if anything. */
type Send = (message: Message) => Promise<TransportError | undefined>;

/**
 * Sends the history's queued messages: oldest first, one at a time across all tabs, and each until the service has it.
 * It keeps nothing of its own, so any tab can go on where another stopped.
 */
export class Outbox {
  readonly #name: string;
  readonly #transcript: Transcript;
  readonly #send: Send;
  #work = Promise.resolve();
  #alarm: { at: number; timer: number } | undefined;

  constructor(name: string, transcript: Transcript, send: Send) {
    this.#name = name;
    this.#transcript = transcript;
    this.#send = send;
  }

  /** Sends what is due. */
  flush(): void {
    this.#work = this.#work
      .then(async () => {
        if (!(await this.#due())) return;
        // A history in memory is this tab's alone, and a browser that refuses storage refuses locks too.
        await (this.#transcript.saved ? withTabLock(this.#name, () => this.#sendAll()) : this.#sendAll());
      })
      .catch(reportError);
  }

  /** Flushes at `time`, unless it is going to before then. */
  flushAt(time: number): void {
    if (this.#alarm && this.#alarm.at <= time) return;
    clearTimeout(this.#alarm?.timer);
    const ring = () => {
      this.#alarm = undefined;
      this.flush();
      // A tab that closed just after it had stored an outcome never told the others.
      void this.#work.then(() => this.#transcript.refresh());
    };
    this.#alarm = { at: time, timer: window.setTimeout(ring, Math.min(time - Date.now(), LONGEST_PAUSE)) };
  }

  /** Ends the pause after a failure, and queues `refused` again. */
  async retry(refused?: Draft): Promise<void> {
    if (refused) await this.#revise(refused, 'refused', { delivery: 'queued' });
    const next = await this.#transcript.read((history) => history.nextToSend());
    if (next?.retry) await this.#revise(next, 'queued', { retry: undefined });
    this.flush();
  }

  async #due(): Promise<Message | undefined> {
    const next = await this.#transcript.read((history) => history.nextToSend());
    if (next?.release === 'held') return undefined;
    if (!next?.retry || next.retry.at <= Date.now()) return next;
    this.flushAt(next.retry.at);
    return undefined;
  }

  async #sendAll(): Promise<void> {
    for (let message; (message = await this.#due());) {
      await this.#revise(message, 'queued', outcome(message, await this.#send(message)));
    }
  }

  async #revise({ id }: Draft, from: Message['delivery'], changes: Partial<Draft>): Promise<void> {
    await this.#transcript.revise(id, ({ delivery }) => delivery === from, changes);
  }
}

function outcome({ retry }: Message, error: TransportError | undefined): Partial<Draft> {
  if (!error) return { delivery: 'sent', retry: undefined };
  if (error.code === 'refused') return { delivery: 'refused', retry: undefined };
  const failures = retry?.failures ?? 0;
  const pause = Math.max(pauseAfter(failures), error.retryAfter ?? 0);
  return { retry: { failures: failures + 1, at: Date.now() + pause } };
}
