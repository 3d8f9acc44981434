import { Tensor } from 'onnxruntime-web/jspi';
import { Stores, submit, TooLarge } from './buffers.js';
import {
  EMBEDDED,
  LAST_NODE,
  LOGITS,
  MAX_NODES,
  NODE_COUNT,
  PARENTS,
  PREFIX_BIAS,
  SOURCE_BIAS,
  updated,
} from './lowering.js';
import type { GpuNetwork, Program } from './network.js';
import { integersOf, padded } from './recording.js';
import { inPasses, joinEmbedded, readRows, type Row } from './rows.js';

type Tensors = Record<string, Tensor>;

const LEAST_CAPACITY = 128;

function requireFinite(choices: ArrayBuffer): Uint8Array {
  const isFinite = new Float32Array(choices).every((value, index) => index % 2 === 0 || Number.isFinite(value));
  if (!isFinite) throw new Error('it computed no finite result');
  return new Uint8Array(choices);
}

/**
 * The state of decoding some sources, which stays on the GPU. It is an `Accelerator::Batch` to the core.
 * A step uploads its own rows, and waits once, for its answers.
 */
export class GpuBatch {
  readonly #network: GpuNetwork;
  readonly #scratch: Stores;
  readonly #kept: Stores;
  readonly #shortlists: Int32Array[] = [];
  /** Where each source starts among the encoder's rows, and where the last one ends. */
  readonly #bounds = [0];
  readonly #memories: Tensors = {};
  /** Where each node lies in the caches and states. Passes can take nodes out of their order. */
  readonly #places: number[] = [];
  #placed = 0;
  #capacity = 0;

  constructor(network: GpuNetwork) {
    this.#network = network;
    this.#scratch = network.scratch;
    this.#kept = new Stores(network.runtime.device);
  }

  addShortlist(tokens: Uint8Array): void {
    this.#shortlists.push(integersOf(tokens));
  }

  encode(rowBytes: Uint8Array, embedded: Uint8Array): Promise<boolean | undefined> {
    const rows = readRows(rowBytes, embedded);
    for (const { source, index } of rows) this.#bounds[source + 1] = index + 1;
    return this.#network.attempt(async ({ encoder, decoder }) => {
      const { heads, headSize } = this.#network.shape;
      const inputs = this.#prepare(encoder, rows, 0);
      for (const name of decoder.memories)
        this.#memories[name] = this.#kept.get(name).tensor([1, rows.length, heads * headSize]);
      await encoder.session.run(inputs, this.#memories);

      const words = padded(decoder.outputs) / 32;
      const bits = new Int32Array(this.#shortlists.length * words);
      for (const [source, tokens] of this.#shortlists.entries()) {
        for (const token of tokens) (bits[source * words + (token >> 5)] as number) |= 1 << (token & 31);
      }
      this.#kept.get('shortlists').write(bits);
      return { result: true };
    });
  }

  /** Resolves to the bytes of the core's `Choice`s. */
  step(rowBytes: Uint8Array, embedded: Uint8Array, askedBytes: Uint8Array, best: number, exact: boolean) {
    const rows = readRows(rowBytes, embedded);
    const asked = integersOf(askedBytes);
    return this.#network.attempt(async ({ decoder }) => {
      const count = 2 * (rows.length * best + asked.length);
      const firstNode = this.#placed;
      this.#makeRoom(decoder, firstNode + rows.length);
      this.#scratch.get('asked').write(asked);
      this.#scratch.get('answers').reserve(count);
      for (const pass of inPasses(rows, firstNode, decoder.states.length > 0)) {
        pass.forEach(({ index }, offset) => (this.#places[firstNode + index] = this.#placed + offset));
        await this.#decode(decoder, pass);
        this.#choose(decoder.outputs, pass, best, exact);
        this.#placed += pass.length;
      }
      return { result: this.#scratch.read('answers', count).then(requireFinite) };
    });
  }

  release(): void {
    this.#kept.destroy();
  }

  #parentOf({ parent }: Row): number {
    return this.#places[parent] ?? -1;
  }

  /** Uploads the rows, has their biases made, and returns the inputs that both an encoder and a decoder have. */
  #prepare({ width, relativeBias, tables }: Program, rows: Row[], firstNode: number): Tensors {
    const { heads } = this.#network.shape;
    const scratch = this.#scratch;
    const tokens = this.#bounds.at(-1) as number;
    const sourceHeads = relativeBias.attendToSource?.length ? heads : 1;
    const prefixHeads = relativeBias.attendToPrefix ? heads : 0;
    const inputs: Tensors = {
      [EMBEDDED]: scratch.get(EMBEDDED).write(joinEmbedded(rows, width)).tensor([1, rows.length, width]),
      [SOURCE_BIAS]: scratch.get(SOURCE_BIAS).tensor([1, sourceHeads, rows.length, tokens]),
    };
    if (prefixHeads)
      inputs[PREFIX_BIAS] = scratch.get(PREFIX_BIAS).tensor([1, heads, rows.length, firstNode + rows.length]);

    const kinds = ['attendToSource', 'attendToPrefix'] as const;
    const stride = padded(heads);
    const reaches = kinds.map((kind) => Math.floor((relativeBias[kind]?.length ?? 0) / stride / 2));
    const sizes = [firstNode, rows.length, tokens, sourceHeads, prefixHeads, stride, ...reaches];
    const nodes = rows.flatMap((row) => [
      this.#parentOf(row),
      row.position,
      ...this.#bounds.slice(row.source, row.source + 2),
    ]);
    this.#network.runtime.dispatch('biases', rows.length, [
      scratch.get('sizes').write(Int32Array.from(sizes)),
      this.#kept.get('nodes').write(Int32Array.from(nodes), 4 * firstNode),
      ...kinds.map((kind) => tables.get(kind)),
      scratch.get(SOURCE_BIAS),
      scratch.get(PREFIX_BIAS),
    ]);
    return inputs;
  }

  async #decode(decoder: Program, rows: Row[]): Promise<void> {
    const { heads, headSize } = this.#network.shape;
    const { width, caches, states } = decoder;
    const scratch = this.#scratch;
    const nodeCount = this.#placed + rows.length;
    const inputs = { ...this.#prepare(decoder, rows, this.#placed), ...this.#memories };
    const outputs: Tensors = { [LOGITS]: scratch.get(LOGITS).tensor([1, rows.length, decoder.outputs]) };

    if (caches.length > 0) {
      inputs[LAST_NODE] = scratch
        .get(LAST_NODE)
        .write(Int32Array.of(nodeCount - 1))
        .tensor([1], 'int32');
      inputs[NODE_COUNT] = new Tensor('int32', [nodeCount]);
    }
    for (const name of caches) {
      inputs[name] = outputs[updated(name)] = this.#kept.get(name).tensor([1, heads, this.#capacity, headSize]);
    }
    // A state's first row is the zeros before any node.
    if (states.length > 0) {
      const parents = Int32Array.from(rows, (row) => this.#parentOf(row) + 1);
      inputs[PARENTS] = scratch.get(PARENTS).write(parents).tensor([1, rows.length], 'int32');
    }
    for (const name of states) {
      inputs[name] = this.#kept.get(name).tensor([this.#capacity, width]);
      outputs[updated(name)] = scratch.get(name).tensor([1, rows.length, width]);
    }

    await decoder.session.run(inputs, outputs);
    for (const name of states) {
      const [from, to] = [scratch.get(name).buffer, this.#kept.get(name).buffer];
      submit(this.#network.runtime.device, (commands) =>
        commands.copyBufferToBuffer(from, 0, to, 4 * width * (this.#placed + 1), 4 * width * rows.length),
      );
    }
  }

  #choose(vocabulary: number, rows: Row[], best: number, exact: boolean): void {
    const scratch = this.#scratch;
    const requests = rows.flatMap(({ source, asked, askedBefore, index }) => {
      const shortlist = exact || this.#shortlists.length === 0 ? -1 : (source * padded(vocabulary)) / 32;
      return [shortlist, askedBefore, asked, index * best + askedBefore];
    });
    this.#network.runtime.dispatch('choices', rows.length, [
      scratch.get('sizes').write(Int32Array.of(vocabulary, best)),
      scratch.get(LOGITS),
      scratch.get('requests').write(Int32Array.from(requests)),
      scratch.get('asked'),
      this.#kept.get('shortlists'),
      scratch.get('answers'),
    ]);
  }

  #makeRoom({ caches, states, width }: Program, nodeCount: number): void {
    if (nodeCount < this.#capacity) return;
    const { heads, headSize } = this.#network.shape;
    const old = this.#capacity;
    this.#capacity = Math.max(LEAST_CAPACITY, 2 ** Math.ceil(Math.log2(nodeCount + 1)));
    if (caches.length > 0 && this.#capacity > MAX_NODES) throw new TooLarge();
    for (const name of states) this.#kept.get(name).extend(this.#capacity * width);
    const [before, after] = [4 * old * headSize, 4 * this.#capacity * headSize];
    for (const name of caches) {
      this.#kept.get(name).reserve(heads * this.#capacity * headSize, (commands, from, to) => {
        for (let head = 0; head < heads; head++)
          commands.copyBufferToBuffer(from, head * before, to, head * after, before);
      });
    }
  }
}
