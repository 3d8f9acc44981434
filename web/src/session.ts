import { locateModels } from '#platform';
import { requireOneOf, requireString, requireWithinLimit } from './arguments.js';
import { Connection, type CallContext } from './connection.js';
import { FORMALITIES, MAX_TURNS, type Formality, type Turn } from './context.js';
import { SottoError } from './errors.js';
import { fetchGlossary } from './glossary-file.js';
import { startMonitor } from './monitor.js';
import type { Availability, CreateOptions, EngineInfo, EngineOptions, GlossarySource, Product } from './options.js';
import { protectedNames, readProduct } from './product.js';
import type { Call, Claim, Direction, GlossaryFile, Opened, Result, Settings, Sides } from './protocol.js';

function readSettings({ models, simd = 'auto' }: EngineOptions): Settings {
  const location = models instanceof URL ? models.href : models;
  const folder = locateModels(location === undefined ? undefined : requireString(location, 'models'));
  if (!folder.pathname.endsWith('/')) folder.pathname += '/';
  return { models: folder.href, simd: requireOneOf(simd, 'simd', ['auto', 'plain']) };
}

/** The turns before a message. The last of them may still be on its way through the engine. */
type Earlier = Promise<Turn[]>;

async function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  const done = new AbortController();
  signal?.throwIfAborted();
  await new Promise((resolve) => {
    signal?.addEventListener('abort', resolve, { signal: done.signal });
    void promise.then(resolve);
  });
  done.abort();
  signal?.throwIfAborted();
  return promise;
}

/** What `Translator` and `Conversation` have in common: a claim on the shared engine, from creation to `destroy`. */
export class Session {
  readonly #connection: Connection;
  readonly #claim: Claim;
  readonly #lifetime = new AbortController();
  #formality: Formality = 'auto';
  #opened: Opened = { via: [], inputQuota: 0 };
  #glossary: GlossaryFile | undefined;
  #product: Readonly<Product> | undefined;

  static async open(directions: Direction[], sides: Sides, options: CreateOptions): Promise<Session> {
    options.signal?.throwIfAborted();
    const onProgress = options.monitor && startMonitor(options.monitor);
    const session = new Session(directions, options);
    try {
      const context = { signals: [options.signal], onProgress };
      session.product = options.product;
      session.#formality = requireOneOf(options.formality ?? 'auto', 'formality', FORMALITIES);
      [session.#opened] = await Promise.all([
        session.#call({ method: 'open', claim: session.#claim }, context),
        session.#readGlossary(options.glossary, sides),
      ]);
      return session;
    } catch (error) {
      session.destroy();
      throw error;
    }
  }

  static async availability(direction: Direction, { models, simd }: EngineOptions): Promise<Availability> {
    const session = new Session([], { models, simd });
    try {
      return await session.#call({ method: 'availability', direction });
    } finally {
      session.destroy();
    }
  }

  private constructor(directions: Direction[], options: CreateOptions) {
    const { signal } = options;
    this.#connection = Connection.for(readSettings(options));
    signal?.addEventListener('abort', () => this.destroy(signal.reason), { signal: this.#lifetime.signal });
    this.#claim = { id: this.#connection.claim(), directions };
  }

  get inputQuota(): number {
    return this.#opened.inputQuota;
  }

  get product(): Readonly<Product> | undefined {
    return this.#product;
  }

  set product(product: Product | undefined) {
    this.#product = readProduct(product);
  }

  via(direction: number): string | null {
    return this.#opened.via[direction] ?? null;
  }

  translate(direction: number, text: string, signal?: AbortSignal, earlier?: Earlier): Promise<Result> {
    return this.#translate(direction, text, { signals: [signal] }, earlier);
  }

  stream(direction: number, text: string, signal?: AbortSignal): ReadableStream<string> {
    this.throwIfAborted(signal);
    const cancellation = new AbortController();
    const signals = [signal, cancellation.signal];
    return new ReadableStream({
      start: (controller) => {
        this.#translate(direction, text, { signals, onText: (chunk) => controller.enqueue(chunk) })
          .then(() => controller.close())
          .catch((error: unknown) => controller.error(error));
      },
      cancel: () => cancellation.abort(),
    });
  }

  finishedLength(language: string, text: string): Promise<number> {
    return this.#call({ method: 'finishedLength', claim: this.#claim, language, text: this.#requireText(text) });
  }

  inspect(): Promise<EngineInfo> {
    return this.#call({ method: 'inspect' });
  }

  throwIfAborted(signal?: AbortSignal): void {
    this.#lifetime.signal.throwIfAborted();
    signal?.throwIfAborted();
  }

  destroy(reason: unknown = new SottoError('destroyed', 'The instance was destroyed')): void {
    this.#lifetime.abort(reason);
    this.#connection.release(this.#claim.id, reason);
  }

  async #readGlossary(source: GlossarySource | null | undefined, sides: Sides): Promise<void> {
    if (source === undefined || source === null) return;
    this.#glossary = { ...(await fetchGlossary(source, this.#lifetime.signal)), sides };
    await this.#call({ method: 'readGlossary', claim: this.#claim, glossary: this.#glossary });
  }

  async #translate(direction: number, text: string, context: CallContext, earlier?: Earlier): Promise<Result> {
    const given = {
      text: this.#requireText(text),
      category: this.#product?.category ?? '',
      formality: this.#formality,
    };
    const terms = { glossary: this.#glossary, names: protectedNames(this.#product) };
    this.throwIfAborted();
    const turns = earlier ? await unlessAborted(earlier, context.signals?.[0]) : [];
    const call = { direction, message: { ...given, turns, window: earlier ? MAX_TURNS : 0 }, stream: !!context.onText };
    return this.#call({ method: 'translate', claim: this.#claim, ...call, ...terms }, context);
  }

  #requireText(text: string): string {
    return requireWithinLimit(requireString(text, 'text'), this.inputQuota);
  }

  async #call<C extends Call>(call: C, context: CallContext = {}) {
    this.throwIfAborted();
    return this.#connection.call(this.#claim.id, call, context);
  }
}
