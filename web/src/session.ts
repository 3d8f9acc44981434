import { locate, locateModels } from '#platform';
import { unlessAborted } from './abort.js';
import { requireOneOf, requireSignal, requireString, requireWithinLimit } from './arguments.js';
import { Connection, type CallContext } from './connection.js';
import { FORMALITIES, MAX_TURNS, NO_CONTEXT, type Formality, type Turn } from './context.js';
import { fetchDataFile } from './data-file.js';
import { SottoError } from './errors.js';
import { startMonitor } from './monitor.js';
import type {
  CreateOptions,
  Device,
  EngineInfo,
  EngineOptions,
  Product,
  Quality,
  TranslateOptions,
} from './options.js';
import { DEVICE_CHOICES, QUALITIES } from './options.js';
import { protectedNames, readProduct } from './product.js';
import { DATA_KINDS } from './protocol.js';
import type { Call, Claim, DataFile, Direction, Opened, Result, Settings, Sides } from './protocol.js';

function readAddress(value: string | URL | undefined, option: string): string | undefined {
  return value instanceof URL ? value.href : value === undefined ? undefined : requireString(value, option);
}

function asFolder(url: URL): string {
  if (!url.pathname.endsWith('/')) url.pathname += '/';
  return url.href;
}

function readSettings(options: EngineOptions): Settings {
  const [folder, script] = (['assets', 'workerUrl'] as const).map((option) => {
    const address = readAddress(options[option], option);
    return address === undefined ? undefined : locate(address, option);
  });
  const assets = folder && asFolder(folder);
  return {
    models: asFolder(locateModels(readAddress(options.models, 'models'), assets)),
    assets,
    workerUrl: script?.href,
    cache: options.cache !== false,
    simd: requireOneOf(options.simd ?? 'auto', 'simd', ['auto', 'plain']),
  };
}

/** The turns before a message. The last of them may still be on its way through the engine. */
type Earlier = Promise<Turn[]>;

/** What `Translator` and `Conversation` have in common: a claim on the shared engine, from creation to `destroy`. */
export class Session {
  /** Where the latest translation was finished. */
  device: Device | null = null;
  readonly #connection: Connection;
  readonly #claim: Claim;
  readonly #lifetime = new AbortController();
  #formality: Formality = 'auto';
  #opened: Opened = { routes: [], inputQuota: 0 };
  #quality: Quality = 'balanced';
  #files: DataFile[] = [];
  #product: Readonly<Product> | undefined;

  static async open(directions: Direction[], sides: Sides, options: CreateOptions): Promise<Session> {
    requireSignal(options.signal)?.throwIfAborted();
    const onProgress = options.monitor && startMonitor(options.monitor, options.signal);
    const session = new Session(directions, options, options);
    try {
      const context = { signals: [options.signal], onProgress };
      session.product = options.product;
      session.#formality = requireOneOf(options.formality ?? 'auto', 'formality', FORMALITIES);
      session.#quality = requireOneOf(options.quality ?? 'balanced', 'quality', QUALITIES);
      [session.#opened] = await Promise.all([
        session.#call({ method: 'open', claim: session.#claim }, context),
        session.#readFiles(options, sides),
      ]);
      return session;
    } catch (error) {
      session.destroy();
      throw error;
    }
  }

  /** One call that needs no pack. */
  static async ask<C extends Exclude<Call, { claim: Claim }>>(call: C, options: EngineOptions) {
    const session = new Session([], options);
    try {
      return await session.#call(call);
    } finally {
      session.destroy();
    }
  }

  private constructor(
    directions: Direction[],
    options: EngineOptions,
    { signal, device = 'auto' }: CreateOptions = {},
  ) {
    requireOneOf(device, 'device', DEVICE_CHOICES);
    this.#connection = Connection.for(readSettings(options));
    signal?.addEventListener('abort', () => this.destroy(signal.reason), { signal: this.#lifetime.signal });
    this.#claim = { id: this.#connection.claim(), directions, device };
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

  route(direction: number): Direction[] {
    return this.#opened.routes[direction] ?? [];
  }

  via(direction: number): string | null {
    return this.route(direction)[1]?.from ?? null;
  }

  translate(direction: number, text: string, options: TranslateOptions = {}, earlier?: Earlier): Promise<Result> {
    return this.#translate(direction, text, { signals: [options.signal] }, earlier, options);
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
    requireSignal(signal)?.throwIfAborted();
  }

  destroy(reason: unknown = new SottoError('destroyed', 'The instance was destroyed')): void {
    this.#lifetime.abort(reason);
    this.#connection.release(this.#claim.id, reason);
  }

  async #readFiles(options: CreateOptions, sides: Sides): Promise<void> {
    const fetches = DATA_KINDS.flatMap((kind) => {
      const source = options[kind] ?? null;
      return source === null ? [] : [fetchDataFile(kind, source, sides, this.#lifetime.signal)];
    });
    this.#files = await Promise.all(fetches);
    if (fetches.length > 0) await this.#call({ method: 'readFiles', claim: this.#claim, files: this.#files });
  }

  async #translate(
    direction: number,
    text: string,
    context: CallContext,
    earlier?: Earlier,
    options: TranslateOptions = {},
  ): Promise<Result> {
    this.throwIfAborted(context.signals?.[0]);
    const alone = { ...NO_CONTEXT, text: this.#requireText(text), formality: this.#formality };
    const { name: product = '', category = '', description = '' } = this.#product ?? {};
    const settings = { quality: this.#quality, files: this.#files, names: protectedNames(this.#product) };
    const turns = earlier ? await unlessAborted(context.signals?.[0], earlier) : [];
    const known = { product, category, description, turns, window: earlier ? MAX_TURNS : 0 };
    const message = options.context === false ? alone : { ...alone, ...known };
    const call = { direction, message, stream: !!context.onText, explain: options.explain === true };
    const result = await this.#call({ method: 'translate', claim: this.#claim, ...call, ...settings }, context);
    this.device = result.device;
    return result;
  }

  #requireText(text: string): string {
    return requireWithinLimit(requireString(text, 'text'), this.inputQuota);
  }

  async #call<C extends Call>(call: C, context: CallContext = {}) {
    this.throwIfAborted();
    return this.#connection.call(this.#claim.id, call, context);
  }
}
