import { requireLanguageTag, requireObject, requireString } from './arguments.js';
import { hasCode } from './errors.js';
import type { Availability, CallOptions, CreateOptions, Device, EngineInfo, EngineOptions } from './options.js';
import type { Direction } from './protocol.js';
import { Session } from './session.js';

export interface LanguagePair {
  sourceLanguage: string;
  targetLanguage: string;
}

function readDirection(options: LanguagePair): Direction {
  const { sourceLanguage, targetLanguage } = requireObject(options, 'options');
  return {
    from: requireLanguageTag(sourceLanguage, 'sourceLanguage'),
    to: requireLanguageTag(targetLanguage, 'targetLanguage'),
  };
}

/** Translates texts in one direction, each on its own. It follows the browsers' Translator API. */
export class Translator {
  /** The tags of the packs that fit best, such as `de` where `de-AT` was asked for. */
  readonly sourceLanguage: string;
  readonly targetLanguage: string;
  /** The language in between, when no pack covers the pair itself. */
  readonly via: string | null;
  /** The greatest length of a text. */
  readonly inputQuota: number;
  readonly #session: Session;

  static async create(options: LanguagePair & CreateOptions): Promise<Translator> {
    const direction = readDirection(options);
    const sides = { source: direction.from, target: direction.to };
    return new Translator(direction, await Session.open([direction], sides, options));
  }

  /** Downloads no model. */
  static async availability(options: LanguagePair & EngineOptions): Promise<Availability> {
    return Session.ask({ method: 'availability', direction: readDirection(options) }, options).catch(
      (error: unknown) => {
        if (hasCode(error, 'unsupported-environment')) return 'unavailable';
        throw error;
      },
    );
  }

  private constructor({ from, to }: Direction, session: Session) {
    const route = session.route(0);
    this.sourceLanguage = route[0]?.from ?? from;
    this.targetLanguage = route.at(-1)?.to ?? to;
    this.via = session.via(0);
    this.inputQuota = session.inputQuota;
    this.#session = session;
  }

  /** Where the latest translation was finished. Null before the first. */
  get device(): Device | null {
    return this.#session.device;
  }

  async translate(text: string, options?: CallOptions): Promise<string> {
    return (await this.#session.translate(0, text, { signal: options?.signal })).text;
  }

  /** The chunks come as sentences are finished, and add up to what `translate` gives. */
  translateStreaming(text: string, options?: CallOptions): ReadableStream<string> {
    return this.#session.stream(0, text, options?.signal);
  }

  /** How much of `inputQuota` the text takes. */
  async measureInputUsage(text: string, options?: CallOptions): Promise<number> {
    const { length } = requireString(text, 'text');
    // In the API it takes time, so an abort or `destroy` right after the call still rejects it.
    await Promise.resolve();
    this.#session.throwIfAborted(options?.signal);
    return length;
  }

  inspect(): Promise<EngineInfo> {
    return this.#session.inspect();
  }

  /** Rejects running and later calls, and frees what no other instance uses. */
  destroy(): void {
    this.#session.destroy();
  }
}
