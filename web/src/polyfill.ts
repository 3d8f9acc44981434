/**
 * Importing this gives a browser without the Translator API a global `Translator`, so that code written for it runs.
 *
 *     <script type="module" src="/sotto/polyfill.js"></script>
 */
import { requireObject } from './arguments.js';
import { SottoError } from './errors.js';
import type { Availability, CallOptions, CreateOptions } from './options.js';
import { Translator as Library, type LanguagePair } from './translator.js';

export interface PolyfillOptions extends Omit<CreateOptions, 'signal' | 'monitor'> {
  /** Replaces the browser's own `Translator` too. */
  force?: boolean;
}

let defaults: PolyfillOptions = {};

/** Web IDL turns any value into a string, where the library refuses it. A missing one is refused by both. */
const asString = (value: { toString(): string } | null | undefined) =>
  (value === undefined ? value : String(value)) as string;

function withDefaults<Options extends LanguagePair>(options: Options): Options {
  const { sourceLanguage, targetLanguage } = requireObject(options, 'options');
  return {
    ...defaults,
    ...options,
    sourceLanguage: asString(sourceLanguage),
    targetLanguage: asString(targetLanguage),
  };
}

/** The specification's interface, and no more. */
class Translator {
  readonly #inner: Library;

  static async create(options: LanguagePair & CreateOptions): Promise<Translator> {
    return new Translator(await Library.create(withDefaults(options)));
  }

  static async availability(options: LanguagePair): Promise<Availability> {
    return Library.availability(withDefaults(options));
  }

  private constructor(inner: unknown) {
    if (!(inner instanceof Library)) throw new SottoError('invalid-argument', 'Use Translator.create, and not new');
    this.#inner = inner;
  }

  get sourceLanguage(): string {
    return this.#inner.sourceLanguage;
  }

  get targetLanguage(): string {
    return this.#inner.targetLanguage;
  }

  get inputQuota(): number {
    return this.#inner.inputQuota;
  }

  async translate(input: string, options?: CallOptions): Promise<string> {
    return this.#inner.translate(asString(input), options);
  }

  translateStreaming(input: string, options?: CallOptions): ReadableStream<string> {
    return this.#inner.translateStreaming(asString(input), options);
  }

  async measureInputUsage(input: string, options?: CallOptions): Promise<number> {
    return this.#inner.measureInputUsage(asString(input), options);
  }

  destroy(): void {
    this.#inner.destroy();
  }
}

/** Sets the options that the global `Translator` adds to each call, such as `models`. */
export function install(options: PolyfillOptions = {}): void {
  defaults = requireObject(options, 'options');
  if ('Translator' in globalThis && !options.force) return;
  Object.defineProperty(globalThis, 'Translator', { value: Translator, writable: true, configurable: true });
}

install();
