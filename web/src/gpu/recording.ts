/** The operations of core/network/graph.h, as wasm/gpu.cc reports them. */

export type Slot = number;

/** Packs pad each row to a multiple of this many values. */
export const padded = (count: number) => Math.ceil(count / 64) * 64;

/** A copy of a view of the engine's memory, which can move. */
export const floatsOf = (bytes: Uint8Array) => new Float32Array(bytes.slice().buffer);
export const integersOf = (bytes: Uint8Array) => new Int32Array(bytes.slice().buffer);

/** Its arrays are padded, and `bias` is empty for none. */
export interface Matrix {
  outputs: number;
  inputs: number;
  values: Uint8Array;
  scales: Float32Array;
  bias: Float32Array;
}

export interface Attention {
  type: 'attendToSource' | 'attendToPrefix';
  queries: Slot;
  keys: Slot;
  values: Slot;
  /** [2 * reach + 1, padded(heads)], or empty. */
  relativeBias: Float32Array;
  out: Slot;
}

export interface Normalize {
  type: 'normalize';
  input: Slot;
  gain: Float32Array;
  /** Empty for an RMS norm. */
  bias: Float32Array;
  epsilon: number;
  out: Slot;
}

export type Operation =
  | Attention
  | Normalize
  | { type: 'embed'; width: number; out: Slot }
  | { type: 'project'; input: Slot; matrix: Matrix; out: Slot }
  | { type: 'activate'; activation: number; values: Slot }
  | { type: 'add' | 'multiply'; other: Slot; values: Slot }
  | { type: 'recur'; forget: Slot; values: Slot };

export interface AttentionShape {
  heads: number;
  headSize: number;
  scale: number;
}

/** Lists the operations of an encoder, or of a decoder with its output layer. */
export class Recorder {
  readonly #operations: Operation[] = [];
  #isWhole = true;

  finish(): Operation[] {
    if (!this.#isWhole) throw new Error('there was no memory for a copy of the weights');
    return this.#operations;
  }

  embed(width: number, out: Slot): void {
    this.#operations.push({ type: 'embed', width, out });
  }

  normalize(input: Slot, gain: Uint8Array, bias: Uint8Array, epsilon: number, out: Slot): void {
    this.#operations.push({ type: 'normalize', input, gain: floatsOf(gain), bias: floatsOf(bias), epsilon, out });
  }

  project(
    input: Slot,
    outputs: number,
    inputs: number,
    values: Uint8Array,
    scales: Uint8Array,
    bias: Uint8Array,
    out: Slot,
  ): void {
    try {
      const matrix = { outputs, inputs, values: values.slice(), scales: floatsOf(scales), bias: floatsOf(bias) };
      this.#operations.push({ type: 'project', input, matrix, out });
    } catch {
      // An error that passed through the core would end the engine.
      this.#isWhole = false;
    }
  }

  activate(activation: number, values: Slot): void {
    this.#operations.push({ type: 'activate', activation, values });
  }

  add(other: Slot, values: Slot): void {
    this.#operations.push({ type: 'add', other, values });
  }

  multiply(other: Slot, values: Slot): void {
    this.#operations.push({ type: 'multiply', other, values });
  }

  attendToSource(queries: Slot, keys: Slot, values: Slot, bias: Uint8Array, out: Slot): void {
    this.#operations.push({ type: 'attendToSource', queries, keys, values, relativeBias: floatsOf(bias), out });
  }

  attendToPrefix(queries: Slot, keys: Slot, values: Slot, bias: Uint8Array, out: Slot): void {
    this.#operations.push({ type: 'attendToPrefix', queries, keys, values, relativeBias: floatsOf(bias), out });
  }

  recur(forget: Slot, values: Slot): void {
    this.#operations.push({ type: 'recur', forget, values });
  }
}
