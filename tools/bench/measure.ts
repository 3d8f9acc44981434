import type { Pack } from './pack.js';
import { race, type Contender, type Results, type Sample } from './race.js';
import type { Workload } from './workload.js';

const STARTS = 7;
const BATCHES = 3;

export interface Timing {
  name: string;
  medianMs: number;
  p95Ms: number;
  /** Target tokens, over all calls. */
  tokens: number;
  tokensPerSecond: number;
  translations: string[];
}

/** Interpolates between the two nearest values. */
export function quantile(values: number[], fraction: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const position = (sorted.length - 1) * fraction;
  const [below = NaN, above = below] = sorted.slice(Math.floor(position));
  return below + (above - below) * (position % 1);
}

/** The measurements of one model, each of which warms its contenders first. */
export class Meter {
  constructor(
    readonly pack: Pack,
    readonly workload: Workload,
  ) {}

  messages<const Contenders extends readonly Contender[]>(contenders: Contenders) {
    return this.#time('messages', contenders, this.workload.warmUp, this.workload.messages);
  }

  /** The batch is one text, with a message on each line. */
  batch<const Contenders extends readonly Contender[]>(contenders: Contenders) {
    const text = this.workload.batch.join('\n');
    return this.#time('the batch', contenders, [text], Array<string>(BATCHES).fill(text));
  }

  /** For contenders that start afresh at each call. The untimed starts let the browser cache compiled code. */
  starts<const Contenders extends readonly Contender[]>(contenders: Contenders) {
    const texts = this.workload.messages.slice(0, STARTS);
    return this.#time('starts', contenders, texts.slice(0, 2), texts);
  }

  async #time<Contenders extends readonly Contender[]>(
    what: string,
    contenders: Contenders,
    warmUp: string[],
    texts: string[],
  ): Promise<Results<Contenders, Timing>> {
    console.error(`${this.pack.name}: timing ${what}`);
    await race(contenders, warmUp);
    const results: readonly Sample[][] = await race(contenders, texts);
    const timings = contenders.map(({ name }, index) => this.#summarise(name, results[index] ?? []));
    return timings as Results<Contenders, Timing>;
  }

  #summarise(name: string, samples: Sample[]): Timing {
    const times = samples.map(({ ms }) => ms);
    const translations = samples.map(({ text }) => text);
    const tokens = this.pack.countTokens(translations);
    const seconds = times.reduce((total, ms) => total + ms, 0) / 1000;
    return {
      name,
      medianMs: quantile(times, 0.5),
      p95Ms: quantile(times, 0.95),
      tokens,
      tokensPerSecond: tokens / seconds,
      translations,
    };
  }
}
