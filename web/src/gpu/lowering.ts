/**
 * Turns a list of operations into an ONNX graph. It knows operations, and no architecture.
 *
 * Rows lie end to end in a batch of one, as on the processor, and a bias on the attention's scores says what each row
 * may see. Decoded nodes are therefore appended to one cache, which no beam has to reorder.
 */
import { OnnxGraph, type Attributes } from './onnx.js';
import { multiplyQuantized } from './quantized.js';
import type { Attention, AttentionShape, Matrix, Normalize, Operation, Slot } from './recording.js';

/** Each row's attention passes over all nodes of its batch, so past this many the processor is the better place. */
export const MAX_NODES = 16_384;

/** In the order of `Activation` in core/kernels/elementwise.h. */
const ACTIVATIONS: [operator: string, Attributes][] = [
  ['Relu', {}],
  ['ms.FastGelu', {}],
  ['ms.QuickGelu', { alpha: { float: 1 } }],
];

/** The fewest pairs of values that ONNX Runtime rotates. */
const ROTATED_PAIRS = 8;

/** The names of the inputs and outputs that are no layer's own. */
export const EMBEDDED = 'embedded';
export const SOURCE_BIAS = 'source_bias';
export const PREFIX_BIAS = 'prefix_bias';
export const LAST_NODE = 'last_node';
export const NODE_COUNT = 'node_count';
export const PARENTS = 'parents';
export const LOGITS = 'logits';
/** The output that belongs to a cache's or a state's input. */
export const updated = (name: string) => `${name}_updated`;

/** What is needed to run a graph. */
export interface Signature {
  width: number;
  /** The width of the last product: for a decoder, its vocabulary. */
  outputs: number;
  /** The encoder's outputs that the decoder reads: [1, source tokens, heads * head size]. */
  memories: string[];
  /** [1, heads, capacity, head size], updated in place. */
  caches: string[];
  /** [capacity, width]. The update has only the new rows. */
  states: string[];
  /** For each kind of attention that the graph has. All its layers share one. */
  relativeBias: Partial<Record<Attention['type'], Float32Array>>;
}

const memoryName = (slot: Slot) => `memory_${slot}`;

export class Lowering {
  readonly graph = new OnnxGraph();
  readonly signature: Signature = { width: 0, outputs: 0, memories: [], caches: [], states: [], relativeBias: {} };
  readonly #shape: AttentionShape;
  readonly #values = new Map<Slot, string>();
  readonly #rest: Operation[];
  #noRotation: string[] = [];
  #lastProduct = '';

  constructor(operations: Operation[], shape: AttentionShape) {
    this.#shape = shape;
    this.#rest = [...operations];
    for (let operation; (operation = this.#rest.shift());) this.#lower(operation);
  }

  /** Makes this the encoder of `decoder`. */
  feed(decoder: Lowering): void {
    decoder.graph.output(LOGITS, decoder.#lastProduct);
    for (const [slot, value] of this.#values) {
      if (decoder.signature.memories.includes(memoryName(slot))) this.graph.output(memoryName(slot), value);
    }
  }

  #lower(operation: Operation): void {
    const { graph } = this;
    const [next] = this.#rest;
    switch (operation.type) {
      case 'embed':
        this.signature.width = operation.width;
        return this.#write(operation.out, graph.input(EMBEDDED, 'float32', [1, 'rows', operation.width]));
      case 'normalize':
        return this.#normalize(operation);
      case 'project':
        return this.#project(operation);
      case 'activate': {
        const [operator, attributes] = ACTIVATIONS[operation.activation] as [string, Attributes];
        return this.#write(operation.values, graph.node(operator, this.#read(operation.values), attributes));
      }
      case 'add':
        if (next?.type !== 'normalize' || next.input !== operation.values) {
          return this.#write(operation.values, graph.node('Add', this.#read(operation.values, operation.other)));
        }
        this.#rest.shift();
        return this.#normalize(next, operation.other);
      case 'multiply':
        return this.#write(operation.values, graph.node('Mul', this.#read(operation.values, operation.other)));
      case 'attendToSource':
        return this.#attendToSource(operation);
      case 'attendToPrefix':
        throw new Error('Attention to a prefix must follow the products that make its queries, keys and values');
      case 'recur':
        return this.#recur(operation.forget, operation.values);
    }
  }

  /** With `update`, the same dispatch first adds that slot to the input. */
  #normalize({ input, gain, bias, epsilon, out }: Normalize, update?: Slot): void {
    const { graph } = this;
    const { width } = this.signature;
    const weights = [gain, bias].flatMap((row) =>
      row.length ? graph.constant('float32', [width], row.subarray(0, width)) : [],
    );
    const operator = bias.length ? 'LayerNormalization' : 'SimplifiedLayerNormalization';
    const attributes = { epsilon: { float: epsilon } };
    if (update === undefined)
      return this.#write(out, graph.node(operator, [...this.#read(input), ...weights], attributes));

    const sum = graph.newName();
    const outputs = out === input ? [graph.newName()] : [graph.newName(), '', '', sum];
    const normalized = graph.node(
      `ms.Skip${operator}`,
      [...this.#read(input, update), ...weights],
      attributes,
      outputs,
    );
    this.#write(input, sum);
    this.#write(out, normalized);
  }

  /** The three products before attention to a prefix become one. */
  #project({ input, matrix, out }: Operation & { type: 'project' }): void {
    const multiply = (...matrices: [Matrix, ...Matrix[]]) =>
      multiplyQuantized(this.graph, this.#read(input).join(), matrices);
    const [keys, values, attention] = this.#rest;
    const isPacked =
      keys?.type === 'project' &&
      values?.type === 'project' &&
      attention?.type === 'attendToPrefix' &&
      [keys.input, values.input].every((slot) => slot === input) &&
      [attention.queries, attention.keys, attention.values].join() === [out, keys.out, values.out].join();
    if (isPacked) {
      this.#rest.splice(0, 3);
      return this.#attendToPrefix(attention, multiply(matrix, keys.matrix, values.matrix));
    }
    this.signature.outputs = matrix.outputs;
    this.#lastProduct = multiply(matrix);
    this.#write(out, this.#lastProduct);
  }

  #attendToSource({ queries, keys, values, relativeBias, out }: Attention): void {
    const { heads, scale } = this.#shape;
    this.signature.relativeBias.attendToSource = relativeBias;
    const bias = this.graph.input(SOURCE_BIAS, 'float32', [1, relativeBias.length ? heads : 1, 'rows', 'tokens']);
    const operands = [...this.#read(queries, keys, values), '', '', bias];
    this.#write(out, this.graph.node('ms.MultiHeadAttention', operands, { num_heads: heads, scale: { float: scale } }));
  }

  #attendToPrefix({ relativeBias, out }: Attention, packed: string): void {
    const { graph, signature } = this;
    const { heads, headSize, scale } = this.#shape;
    signature.relativeBias.attendToPrefix = relativeBias;
    const caches = [0, 1].map(() => graph.input(graph.newName(), 'float32', [1, heads, 'capacity', headSize]));
    signature.caches.push(...caches);

    // ONNX Runtime splits the packed product and appends to the caches in one dispatch only if it also rotates
    // them. So it rotates them by 0.
    if (this.#noRotation.length === 0) {
      const table = (value: number) => new Float32Array(MAX_NODES * ROTATED_PAIRS).fill(value);
      this.#noRotation = [1, 0].map((value) => graph.constant('float32', [MAX_NODES, ROTATED_PAIRS], table(value)));
    }
    const counts = [LAST_NODE, NODE_COUNT].map((name) => graph.input(name, 'int32', [1]));
    const bias = graph.input(PREFIX_BIAS, 'float32', [1, heads, 'rows', 'nodes']);
    const operands = [packed, '', '', ...caches, ...counts, ...this.#noRotation, '', bias];
    const attributes = { num_heads: heads, kv_num_heads: heads, scale: { float: scale }, do_rotary: 1 };
    const outputs = [graph.newName(), ...caches.map((cache) => graph.output(updated(cache), graph.newName()))];
    this.#write(out, graph.node('ms.GroupQueryAttention', operands, attributes, outputs));
  }

  /** state = input + sigmoid(forget) * (the parent's state - input) */
  #recur(forget: Slot, values: Slot): void {
    const { graph, signature } = this;
    const states = graph.input(graph.newName(), 'float32', ['capacity', signature.width]);
    signature.states.push(states);
    const input = this.#read(values);
    const old = graph.node('Gather', [states, graph.input(PARENTS, 'int32', [1, 'rows'])]);
    const kept = graph.node('Mul', [graph.node('Sigmoid', this.#read(forget)), graph.node('Sub', [old, ...input])]);
    this.#write(values, graph.output(updated(states), graph.node('Add', [...input, kept])));
  }

  /** A slot that this list has not written is one that the encoder left. */
  #read(...slots: Slot[]): string[] {
    return slots.map((slot) => {
      const value = this.#values.get(slot);
      if (value) return value;
      this.signature.memories.push(memoryName(slot));
      return this.graph.input(memoryName(slot), 'float32', [1, 'tokens', this.#shape.heads * this.#shape.headSize]);
    });
  }

  #write(slot: Slot, value: string): void {
    this.#values.set(slot, value);
  }
}
