import { toSottoError } from '../errors.js';
import type { Answers, Call, Channel, Reply, Request, Result } from '../protocol.js';
import type { Host } from './host.js';

const GREEDY = { raw: false, beam: 1 };

/** The host's end of the protocol. */
export class Dispatcher implements Channel {
  readonly #host: Host;
  readonly #reply: (reply: Reply) => void;
  readonly #nextTask: () => Promise<void>;
  /** The ids of the calls that have neither ended nor been aborted. */
  readonly #running = new Set<number>();

  /** `nextTask` lets waiting requests in. */
  constructor(host: Host, reply: (reply: Reply) => void, nextTask: () => Promise<void>) {
    this.#host = host;
    this.#reply = reply;
    this.#nextTask = nextTask;
  }

  send(request: Request): void {
    if (request.type === 'call') void this.#run(request.id, request.call);
    else if (request.type === 'abort') this.#running.delete(request.id);
    else this.#host.release(request.claim);
  }

  close(): void {
    this.#running.clear();
    this.#host.releaseAll();
  }

  async #run(id: number, call: Call): Promise<void> {
    this.#running.add(id);
    try {
      this.#reply({ type: 'answer', id, answer: await this.#answer(id, call) });
    } catch (error) {
      const { code, message } = toSottoError(error);
      this.#reply({ type: 'error', id, code, message });
    } finally {
      this.#running.delete(id);
    }
  }

  async #answer(id: number, call: Call): Promise<Answers[Call['method']]> {
    switch (call.method) {
      case 'availability':
        return this.#host.availability(call.direction);
      case 'inspect':
        return this.#host.inspect();
      case 'open': {
        const { engine, routes } = await this.#host.load(call.claim, (progress) =>
          this.#reply({ type: 'progress', id, progress }),
        );
        return { inputQuota: engine.inputQuota, via: routes.map((route) => route[1]?.from ?? null) };
      }
      case 'readGlossary':
        await this.#host.glossary(call.claim.id, call.glossary);
        return undefined;
      case 'finishedLength':
        return (await this.#host.load(call.claim)).engine.finishedLength(call.language, call.text);
      case 'translate':
        return this.#translate(id, call);
    }
  }

  async #translate(id: number, call: Call & { method: 'translate' }): Promise<Result> {
    const stopIfAborted = () => {
      if (!this.#running.has(id)) throw new Error('Aborted');
    };
    const { engine, routes } = await this.#host.load(call.claim);
    stopIfAborted();
    const glossary = call.glossary && (await this.#host.glossary(call.claim.id, call.glossary));
    const options = { ...GREEDY, glossary, names: call.names };
    const [result] = await this.#host.screening.translate(
      engine,
      routes[call.direction] ?? [],
      [call.message],
      options,
      {
        start: stopIfAborted,
        pause: () => this.#nextTask().then(stopIfAborted),
        onText: call.stream ? (text) => this.#reply({ type: 'text', id, text }) : undefined,
      },
    );
    return result as Result;
  }
}
