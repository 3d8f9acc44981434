import createEngine, { type Engine as NativeEngine, type Glossary, type MainModule } from '#engine';
import type { MessageInContext } from '../context.js';
import type { Direction, Result, Warning } from '../protocol.js';
import { GuardedModule } from './guarded-module.js';
import type { Shard } from './model-folder.js';
import { compileEngine, type Compile, type CompiledEngine } from './engine-build.js';

export interface Leg extends Direction {
  pack: string;
  /** The target language as it was asked for, with its region. */
  reader: string;
}

/** It lives in the engine's memory until `delete`. */
export type EngineGlossary = Glossary;

export interface SearchOptions {
  /** The bare model: no splitting or protection. */
  raw: boolean;
  /** 1 is greedy. */
  beam: number;
  /** Adds `targetIds` to each result. */
  ids?: boolean;
  glossary?: EngineGlossary;
  /** Never translated, like the glossary's names. */
  names?: string[];
}

export interface JobResult extends Result {
  targetIds?: number[];
}

export interface JobHooks {
  /** Awaited between batches of sentences. It ends the job by throwing. */
  pause?: () => Promise<void>;
  /** Gets the first text's translation, piece by piece. */
  onText?: (text: string) => void;
}

export interface Pair {
  source: MessageInContext;
  target: string;
}

export interface Score {
  logProbability: number;
  tokens: number;
  /** Each token. Its text starts with a space if it starts a word, and is empty for the end token. */
  pieces: { text: string; logProbability: number }[];
}

/** What a model is shown for one sentence, and what it must write for the reference. */
export interface Example {
  text: string;
  ids: number[];
  labels?: number[];
}

const wellFormed = (texts: string[]) => texts.map((text) => text.toWellFormed());

const wellFormedMessage = (message: MessageInContext): MessageInContext => ({
  ...message,
  text: message.text.toWellFormed(),
  category: message.category.toWellFormed(),
  turns: message.turns.map(({ language, text, translation }) => ({
    language,
    text: text.toWellFormed(),
    translation: translation.toWellFormed(),
  })),
});

/** The C++ engine. Every call is guarded, and every string is made well formed on its way in. */
export class Engine {
  readonly simd: CompiledEngine['simd'];
  readonly inputQuota: number;
  readonly #module: GuardedModule<MainModule>;
  readonly #engine: NativeEngine;

  /** Some versions of V8 accept relaxed SIMD and then compile it wrongly. There, `compile` gets the plain build. */
  static async start({ module, simd }: CompiledEngine, compile: Compile): Promise<Engine> {
    const guarded = await GuardedModule.instantiate(createEngine, module);
    if (simd === 'plain' || guarded.call((exports) => exports.kernelsWork())) return new Engine(guarded, simd);
    return Engine.start(await compileEngine('plain', compile), compile);
  }

  private constructor(module: GuardedModule<MainModule>, simd: CompiledEngine['simd']) {
    this.simd = simd;
    this.inputQuota = module.call((exports) => exports.MAX_MESSAGE_LENGTH);
    this.#module = module;
    this.#engine = module.call((exports) => new exports.Engine());
  }

  get memoryBytes(): number {
    return this.#module.call((exports) => (exports.HEAPU8 as Uint8Array).length);
  }

  get allocatedBytes(): number {
    return this.#module.call((exports) => exports.allocatedBytes());
  }

  route(index: string, { from, to }: Direction): Leg[] {
    return this.#module.call((exports) => exports.route(index, from.toWellFormed(), to.toWellFormed()) as Leg[]);
  }

  openPack(name: string, manifest: string): Shard[] {
    return this.#module.call(() => this.#engine.openPack(name, manifest) as Shard[]);
  }

  writeShard(name: string, index: number, bytes: Uint8Array): void {
    this.#module.call(() => this.#engine.shardMemory(name, index).set(bytes));
  }

  finishPack(name: string): void {
    this.#module.call(() => this.#engine.finishPack(name));
  }

  removePack(name: string): void {
    if (!this.#module.crashed) this.#module.call(() => this.#engine.removePack(name));
  }

  /** `rows[i][j]` is a term in `languages[j]`, or empty. `names` are never translated. */
  createGlossary(languages: string[], rows: string[][], names: string[]): EngineGlossary {
    return this.#module.call(
      (exports) => new exports.Glossary(wellFormed(languages), rows.map(wellFormed), wellFormed(names)),
    );
  }

  /** The warnings that a given translation would draw. */
  check({ from, to }: Direction, source: string, translation: string, glossary?: EngineGlossary): Warning[] {
    return this.#module.call(
      (exports) =>
        exports.check(source.toWellFormed(), translation.toWellFormed(), from, to, glossary ?? null) as Warning[],
    );
  }

  /** What to give a language detector if the text may be in the target language already, else nothing. */
  wordsToIdentify({ from, to }: Direction, text: string): string {
    return this.#module.call((exports) => exports.wordsToIdentify(text.toWellFormed(), from, to));
  }

  /** How much of a text that is still growing is whole sentences. */
  finishedLength(language: string, text: string): number {
    return this.#module.call((exports) => exports.finishedSentences(text.toWellFormed(), language).length);
  }

  /** A message that fits one batch of sentences is translated with no pause. */
  async translate(
    route: Leg[],
    messages: MessageInContext[],
    options: SearchOptions,
    hooks: JobHooks = {},
  ): Promise<JobResult[]> {
    const { glossary = null, names = [] } = options;
    const job = this.#module.call(() =>
      this.#engine.translate(route, messages.map(wellFormedMessage), options, glossary, wellFormed(names)),
    );
    try {
      for (;;) {
        const more = this.#module.call(() => job.advance());
        const text = hooks.onText && this.#module.call(() => job.takeText());
        if (text) hooks.onText?.(text);
        if (!more) break;
        await hooks.pause?.();
      }
      const results = this.#module.call(() => job.results() as Result[]);
      if (!options.ids) return results;
      return this.#module.call(() => results.map((result, index) => ({ ...result, targetIds: job.targetIds(index) })));
    } finally {
      this.#module.call(() => job.delete());
    }
  }

  score(leg: Leg, pairs: Pair[]): Score[] {
    const checked = pairs.map((pair) => ({
      source: wellFormedMessage(pair.source),
      target: pair.target.toWellFormed(),
    }));
    return this.#module.call(() => this.#engine.score(leg, checked) as Score[]);
  }

  prepare(leg: Leg, message: MessageInContext, reference: string, glossary?: EngineGlossary): Example[] {
    return this.#module.call(
      () =>
        this.#engine.prepare(leg, wellFormedMessage(message), reference.toWellFormed(), glossary ?? null) as Example[],
    );
  }

  tokenize(leg: Leg, text: string): number[] {
    return this.#module.call(() => this.#engine.tokenize(leg, text.toWellFormed()));
  }
}
