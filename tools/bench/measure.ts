import { chrf } from './chrf.js';
import type { Pack } from './pack.js';
import { race, type Contender, type Results, type Sample } from './race.js';
import type { Workload } from './workload.js';

const STARTS = 5;
const BATCHES = 3;

export interface Timing {
  name: string;
  medianMs: number;
  p95Ms: number;
}

/** With what was written, which shows whether two engines did the same work. */
export interface Run extends Timing {
  /** Target tokens. */
  tokensPerCall: number;
  tokensPerSecond: number;
  chrf?: number;
}

/** Interpolates between the two nearest values. */
export function quantile(values: number[], fraction: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const position = (sorted.length - 1) * fraction;
  const [below = NaN, above = below] = sorted.slice(Math.floor(position));
  return below + (above - below) * (position % 1);
}

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** The measurements of one model, each of which warms its contenders first. */
export class Meter {
  constructor(
    readonly pack: Pack,
    readonly workload: Workload,
  ) {}

  /** `references` add chrF. */
  async messages<const Contenders extends readonly Contender[]>(contenders: Contenders, references?: string[]) {
    const lanes = await this.#race('messages', contenders, this.workload.warmUp, this.workload.messages);
    const outputs = lanes.map(({ samples }) => samples.map(({ text }) => text));
    const tokens = this.pack.countTokens(outputs);
    return lanes.map(({ timing, samples }, index): Run => {
      const [count = 0, texts = []] = [tokens[index], outputs[index]];
      const seconds = sum(samples.map(({ ms }) => ms)) / 1000;
      const score = references && chrf(texts, references);
      return { ...timing, tokensPerCall: count / texts.length, tokensPerSecond: count / seconds, chrf: score };
    }) as Results<Contenders, Run>;
  }

  /** The batch is one text, with a message on each line. */
  async batch<const Contenders extends readonly Contender[]>(contenders: Contenders) {
    const text = this.workload.batch.join('\n');
    const lanes = await this.#race('the batch', contenders, [text], Array<string>(BATCHES).fill(text));
    return lanes.map(({ timing }) => timing) as Results<Contenders, Timing>;
  }

  /** For contenders that start afresh at each call. The untimed starts let the browser cache compiled code. */
  async starts<const Contenders extends readonly Contender[]>(contenders: Contenders) {
    const texts = this.workload.messages.slice(0, STARTS);
    const lanes = await this.#race('starts', contenders, texts.slice(0, 2), texts);
    return lanes.map(({ timing }) => timing) as Results<Contenders, Timing>;
  }

  async #race(what: string, contenders: readonly Contender[], warmUp: string[], texts: string[]) {
    console.error(`${this.pack.name}: timing ${what}`);
    await race(contenders, warmUp);
    const results: readonly Sample[][] = await race(contenders, texts);
    return contenders.map(({ name }, index) => {
      const samples = results[index] ?? [];
      const times = samples.map(({ ms }) => ms);
      return { samples, timing: { name, medianMs: quantile(times, 0.5), p95Ms: quantile(times, 0.95) } };
    });
  }
}
