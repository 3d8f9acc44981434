import createEngine, { type Engine as NativeEngine, type MainModule } from '#engine';
import type { Direction, Result } from '../protocol.js';
import { GuardedModule } from './guarded-module.js';
import type { Shard } from './model-folder.js';
import { compileEngine, type Compile, type CompiledEngine } from './engine-build.js';

export interface Leg extends Direction {
  pack: string;
}

export interface SearchOptions {
  /** The bare model: no splitting into sentences. */
  raw: boolean;
  /** 1 is greedy. */
  beam: number;
  /** Adds `targetIds` to each result. */
  ids?: boolean;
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
  source: string;
  target: string;
}

export interface Score {
  logProbability: number;
  tokens: number;
}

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

  /** A message that fits one batch of sentences is translated with no pause. */
  async translate(route: Leg[], texts: string[], options: SearchOptions, hooks: JobHooks = {}): Promise<JobResult[]> {
    const wellFormed = texts.map((text) => text.toWellFormed());
    const job = this.#module.call(() => this.#engine.translate(route, wellFormed, options));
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
    const wellFormed = pairs.map((pair) => ({
      source: pair.source.toWellFormed(),
      target: pair.target.toWellFormed(),
    }));
    return this.#module.call(() => this.#engine.score(leg, wellFormed));
  }

  tokenize(leg: Leg, text: string): number[] {
    return this.#module.call(() => this.#engine.tokenize(leg, text.toWellFormed()));
  }
}
