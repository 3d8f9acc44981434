import { requireObject, requireString } from './arguments.js';
import type { Availability, CallOptions, CreateOptions, EngineInfo, EngineOptions } from './options.js';
import { Session } from './session.js';

export interface LanguagePair {
  sourceLanguage: string;
  targetLanguage: string;
}

function readDirection(options: LanguagePair) {
  const { sourceLanguage, targetLanguage } = requireObject(options, 'options');
  return { from: requireString(sourceLanguage, 'sourceLanguage'), to: requireString(targetLanguage, 'targetLanguage') };
}

/** Translates texts in one direction, each on its own. It has the shape of the browsers' Translator API. */
export class Translator {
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
    return new Translator(options, await Session.open([direction], sides, options));
  }

  /** Downloads no model. */
  static async availability(options: LanguagePair & EngineOptions): Promise<Availability> {
    return Session.availability(readDirection(options), options);
  }

  private constructor(pair: LanguagePair, session: Session) {
    this.sourceLanguage = pair.sourceLanguage;
    this.targetLanguage = pair.targetLanguage;
    this.via = session.via(0);
    this.inputQuota = session.inputQuota;
    this.#session = session;
  }

  async translate(text: string, options?: CallOptions): Promise<string> {
    return (await this.#session.translate(0, text, options?.signal)).text;
  }

  /** The chunks come as sentences are finished, and add up to what `translate` gives. */
  translateStreaming(text: string, options?: CallOptions): ReadableStream<string> {
    return this.#session.stream(0, text, options?.signal);
  }

  /** How much of `inputQuota` the text takes. */
  // eslint-disable-next-line @typescript-eslint/require-await -- the API rejects, and never throws
  async measureInputUsage(text: string, options?: CallOptions): Promise<number> {
    this.#session.throwIfAborted(options?.signal);
    return requireString(text, 'text').length;
  }

  inspect(): Promise<EngineInfo> {
    return this.#session.inspect();
  }

  /** Rejects running and later calls, and frees what no other instance uses. */
  destroy(): void {
    this.#session.destroy();
  }
}
