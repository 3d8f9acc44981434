import { toSottoError } from '../errors.js';
import type { Device } from '../options.js';
import type { Answers, Call, Channel, Reply, Request, Result } from '../protocol.js';
import { wideWork } from './devices.js';
import type { Host } from './host.js';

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
      case 'identify':
        return this.#host.screening.identify(call.text, call.expected);
      case 'offers':
        return this.#host.offers(call.language);
      case 'inspect':
        return this.#host.inspect();
      case 'open': {
        const gpu = call.claim.device === 'webgpu' ? this.#host.devices.requireGpu() : undefined;
        const loaded = this.#host.load(call.claim, (progress) => this.#reply({ type: 'progress', id, progress }));
        const [{ engine, routes }] = await Promise.all([loaded, gpu]);
        return { inputQuota: engine.inputQuota, routes };
      }
      case 'readFiles':
        await this.#host.data(call.claim.id, call.files);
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
    const data = await this.#host.data(call.claim.id, call.files);
    const { quality, explain, names } = call;
    const options = { ...data, quality, explain, names, back: routes[1 - call.direction] };
    const route = routes[call.direction] ?? [];
    const placement = this.#host.devices.place(call.claim.device, wideWork(engine, route, call.message, options));
    let device: Device = 'cpu';
    const [result] = await this.#host.screening.translate(
      engine,
      route,
      [call.message],
      { ...options, placement },
      {
        onDevice: (used) => (device = used),
        start: stopIfAborted,
        pause: () => this.#nextTask().then(stopIfAborted),
        onText: call.stream ? (text) => this.#reply({ type: 'text', id, text }) : undefined,
      },
    );
    return { ...result, device } as Result;
  }
}
