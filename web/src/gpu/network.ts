import type { InferenceSession } from 'onnxruntime-web/jspi';
import { GpuBatch } from './batch.js';
import { Stores } from './buffers.js';
import { Lowering, type Signature } from './lowering.js';
import type { AttentionShape, Recorder } from './recording.js';
import { openSession, type Runtime, type Submitted } from './runtime.js';

/** An encoder or a decoder, ready to run. */
export interface Program extends Signature {
  session: InferenceSession;
  /** Its tables of relative positions, by kind of attention. */
  tables: Stores;
}

export interface Programs {
  encoder: Program;
  decoder: Program;
}

/** One pack's weights on the GPU. It is an `Accelerator::Copy` to the core. */
export class GpuNetwork {
  readonly runtime: Runtime;
  readonly shape: AttentionShape;
  /** What no step keeps for the next, so that all batches can share it. */
  readonly scratch: Stores;
  /** Undefined if they could not be made. */
  readonly programs: Promise<Programs | undefined>;

  constructor(runtime: Runtime, encoder: Recorder, decoder: Recorder, shape: AttentionShape) {
    this.runtime = runtime;
    this.shape = shape;
    this.scratch = new Stores(runtime.device);
    this.programs = runtime.attempt(async () => {
      const [first, second] = [new Lowering(encoder.finish(), shape), new Lowering(decoder.finish(), shape)];
      first.feed(second);
      return { result: { encoder: await this.#open(first), decoder: await this.#open(second) } };
    });
  }

  start(): GpuBatch {
    return new GpuBatch(this);
  }

  /** Runs `work` in its turn. The result is undefined if it failed. */
  attempt<T>(work: (programs: Programs) => Submitted<T>): Promise<T | undefined> {
    return this.runtime.attempt(async () => work((await this.programs) as Programs));
  }

  release(): void {
    void this.attempt(async ({ encoder, decoder }) => {
      for (const stores of [this.scratch, encoder.tables, decoder.tables]) stores.destroy();
      await encoder.session.release();
      await decoder.session.release();
      return { result: true };
    });
  }

  async #open({ graph, signature }: Lowering): Promise<Program> {
    const tables = new Stores(this.runtime.device);
    for (const [kind, table] of Object.entries(signature.relativeBias)) tables.get(kind).write(table);
    return { ...signature, tables, session: await openSession(graph) };
  }
}
