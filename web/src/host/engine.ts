import createEngine, {
  type Engine as NativeEngine,
  type Glossary,
  type MainModule,
  type Replies,
  type Reranker,
} from '#engine';
import pLimit from 'p-limit';
import type { MessageInContext } from '../context.js';
import type { Terms } from '../glossary/term-base.js';
import type { Gpu } from '../gpu/gpu.js';
import type { Device, Quality } from '../options.js';
import type { Direction, Result, Warning } from '../protocol.js';
import type { Placement } from './devices.js';
import { GuardedModule } from './guarded-module.js';
import type { Shard } from './model-folder.js';
import { compileEngine, type Compile, type CompiledEngine } from './engine-build.js';

export interface Leg extends Direction {
  pack: string;
  /** The target language as it was asked for, with its region. */
  reader: string;
}

/** Each lives in the engine's memory until `delete`. */
export interface EngineData {
  glossary?: Glossary;
  memory?: Replies;
  reranker?: Reranker;
}

export interface SearchOptions extends EngineData {
  quality: Quality;
  /** The bare model: no splitting or protection. */
  raw?: boolean;
  /** Of the first search. 1, the default, is greedy. */
  beam?: number;
  /** How many `best` draws. */
  samples?: number;
  explain?: boolean;
  /** The opposite route, whose packs are loaded. They give the reverse score. */
  back?: Leg[];
  /** Adds `targetIds` to each result. */
  ids?: boolean;
  /** Never translated, like the glossary's names. */
  names?: string[];
  /** Without one, all runs on the CPU. */
  placement?: Placement;
}

export interface JobResult extends Omit<Result, 'device'> {
  targetIds?: number[];
}

export interface JobHooks {
  /** Awaited between batches of sentences. It ends the job by throwing. */
  pause?: () => Promise<void>;
  /** Gets the first text's translation, piece by piece. */
  onText?: (text: string) => void;
  /** Is told after each batch which device finished it. */
  onDevice?: (device: Device) => void;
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
  product: message.product.toWellFormed(),
  category: message.category.toWellFormed(),
  description: message.description.toWellFormed(),
  turns: message.turns.map(({ language, text, translation, corrected = false }) => ({
    language,
    text: text.toWellFormed(),
    translation: translation.toWellFormed(),
    corrected,
  })),
  candidates: message.candidates && wellFormed(message.candidates),
});

const wellFormedPair = ({ source, target }: Pair): Pair => ({
  source: wellFormedMessage(source),
  target: target.toWellFormed(),
});

/** The C++ engine. Every call is guarded, and every string is made well formed on its way in. */
export class Engine {
  readonly simd: CompiledEngine['simd'];
  readonly inputQuota: number;
  readonly #module: GuardedModule<MainModule>;
  readonly #engine: NativeEngine;
  readonly #gpuTurn = pLimit(1);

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

  /** Where a shard belongs. The view is void once the engine has run again. */
  shardMemory(name: string, index: number): Uint8Array<ArrayBuffer> {
    return this.#module.call(() => this.#engine.shardMemory(name, index) as Uint8Array<ArrayBuffer>);
  }

  finishPack(name: string): void {
    this.#module.call(() => this.#engine.finishPack(name));
  }

  removePack(name: string): void {
    if (!this.#module.crashed) this.#module.call(() => this.#engine.removePack(name));
  }

  createGlossary({ languages, rows, names }: Terms): Glossary {
    return this.#module.call(
      (exports) => new exports.Glossary(wellFormed(languages), rows.map(wellFormed), wellFormed(names)),
    );
  }

  createMemory({ languages, rows }: Terms): Replies {
    return this.#module.call((exports) => new exports.Replies(wellFormed(languages), rows.map(wellFormed)));
  }

  createReranker(json: string): Reranker {
    return this.#module.call((exports) => new exports.Reranker(json));
  }

  /** The warnings that a given translation would draw. */
  check({ from, to }: Direction, source: string, translation: string, glossary?: Glossary): Warning[] {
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
    const { placement } = options;
    const job = this.#startJob(route, messages, options);
    try {
      for (;;) {
        const gpu = placement && (await placement.gpu());
        const start = performance.now();
        const [more, device] = gpu
          ? await this.#onGpu(gpu, () => job.deferAdvance())
          : [this.#module.call(() => job.advance()), 'cpu' as const];
        if (!gpu) placement?.spent?.(performance.now() - start);
        hooks.onDevice?.(device);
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

  /** Runs the first batch of a message, to time it. */
  async sample(route: Leg[], message: MessageInContext, options: SearchOptions, gpu?: Gpu): Promise<void> {
    const job = this.#startJob(route, [message], options);
    try {
      if (gpu) await this.#onGpu(gpu, () => job.deferAdvance());
      else this.#module.call(() => job.advance());
    } finally {
      this.#module.call(() => job.delete());
    }
  }

  score(leg: Leg, pairs: Pair[]): Score[] {
    return this.#module.call(() => this.#engine.score(leg, pairs.map(wellFormedPair)) as Score[]);
  }

  async scoreOnGpu(gpu: Gpu, leg: Leg, pairs: Pair[]): Promise<[scores: Score[], device: Device]> {
    const scored = await this.#onGpu(gpu, () => this.#engine.deferScore(leg, pairs.map(wellFormedPair)));
    return scored as [Score[], Device];
  }

  prepare(leg: Leg, message: MessageInContext, reference: string, glossary?: Glossary): Example[] {
    return this.#module.call(
      () =>
        this.#engine.prepare(leg, wellFormedMessage(message), reference.toWellFormed(), glossary ?? null) as Example[],
    );
  }

  tokenize(leg: Leg, text: string): number[] {
    return this.#module.call(() => this.#engine.tokenize(leg, text.toWellFormed()));
  }

  /** The device is the CPU if the GPU left any of the work to it. */
  #onGpu(gpu: Gpu, defer: () => void): Promise<[result: unknown, device: Device]> {
    return this.#gpuTurn(async () => {
      const { refusals } = gpu.runtime;
      const result = await this.#module.callOnGpu(gpu, defer);
      return [result, gpu.runtime.refusals === refusals ? 'webgpu' : 'cpu'];
    });
  }

  #startJob(route: Leg[], messages: MessageInContext[], options: SearchOptions) {
    const { glossary = null, memory = null, reranker = null, names = [], back = [] } = options;
    const { quality, raw = false, beam = 1, samples = 100, explain = false } = options;
    const settings = { quality, raw, beam, samples, explain, back, names: wellFormed(names) };
    return this.#module.call(() =>
      this.#engine.translate(route, messages.map(wellFormedMessage), settings, glossary, memory, reranker),
    );
  }
}
