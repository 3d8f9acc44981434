/** The GPU executor. It is a script of its own, with ONNX Runtime in it, and only work on the GPU loads it. */
import { describeError, SottoError } from '../errors.js';
import { GpuNetwork } from './network.js';
import { Recorder } from './recording.js';
import { Runtime } from './runtime.js';

/** An `Accelerator` to the core. */
export class Gpu {
  readonly runtime: Runtime;

  /** `wasm` is ONNX Runtime's. */
  static async start(wasm: Uint8Array): Promise<Gpu> {
    try {
      return new Gpu(await Runtime.start(wasm));
    } catch (error) {
      throw new SottoError('unsupported-environment', `ONNX Runtime did not start on the GPU: ${describeError(error)}`);
    }
  }

  private constructor(runtime: Runtime) {
    this.runtime = runtime;
  }

  record(): Recorder {
    return new Recorder();
  }

  copy(encoder: Recorder, decoder: Recorder, heads: number, headSize: number, scale: number): GpuNetwork {
    return new GpuNetwork(this.runtime, encoder, decoder, { heads, headSize, scale });
  }
}
