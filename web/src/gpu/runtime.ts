import { env, InferenceSession } from 'onnxruntime-web/jspi';
import pLimit from 'p-limit';
import { describeError } from '../errors.js';
import BIASES from './biases.wgsl';
import { submit, TooLarge, type Store } from './buffers.js';
import CHOICES from './choices.wgsl';
import { OnnxGraph } from './onnx.js';

const SHADERS = { biases: BIASES, choices: CHOICES };
type Pipelines = Record<keyof typeof SHADERS, GPUComputePipeline>;

/** Resolves when all commands are submitted. `result` may still be waiting for the GPU. */
export type Submitted<T> = Promise<{ result: T | Promise<T> }>;

export function openSession(graph: OnnxGraph): Promise<InferenceSession> {
  return InferenceSession.create(graph.toModel(), {
    // Its own checks would wait for the GPU after each run. `Runtime.attempt` checks without waiting twice.
    executionProviders: [{ name: 'webgpu', validationMode: 'wgpuOnly' }],
    externalData: graph.externalData,
    // The graphs are fused already.
    graphOptimizationLevel: 'disabled',
    // An operator that the GPU lacks is an error, where it would silently run on the runtime's own processor code.
    extra: { session: { disable_cpu_ep_fallback: '1' } },
  });
}

/**
 * The runtime's attention for many rows is wrong where a subgroup has fewer than 8 threads, as in SwiftShader. It has
 * another that needs no subgroups, but no option that picks it. With this, every device runs the shaders that are tested.
 */
function withholdSubgroups(): void {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- it is called with its adapter
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = function (descriptor) {
    const requiredFeatures = descriptor?.requiredFeatures?.filter((name) => !name.includes('subgroup'));
    return requestDevice.call(this, { ...descriptor, requiredFeatures });
  };
}

/** ONNX Runtime and its device. Once anything has failed on them, they are given up. */
export class Runtime {
  readonly device: GPUDevice;
  /** Why it was given up. */
  failure: string | undefined;
  /** How many calls have left their work to the processor. */
  refusals = 0;
  readonly #pipelines: Pipelines;
  readonly #inTurn = pLimit(1);
  #interrupt: (() => void) | undefined;

  static async start(wasm: Uint8Array): Promise<Runtime> {
    Object.assign(env.wasm, { wasmBinary: wasm, numThreads: 1 });
    withholdSubgroups();
    // Given a device of ours, the runtime refuses that device's buffers as inputs. It makes its own for its first
    // session and destroys it with the last, so this session is never released.
    const graph = new OnnxGraph();
    graph.output('y', graph.node('Relu', [graph.input('x', 'float32', [1])]));
    await openSession(graph);
    delete env.wasm.wasmBinary;
    const device = await env.webgpu.device;
    const compile = (label: keyof Pipelines) => {
      const module = device.createShaderModule({ label, code: SHADERS[label] });
      return device.createComputePipelineAsync({ layout: 'auto', compute: { module } });
    };
    const [biases, choices] = await Promise.all([compile('biases'), compile('choices')]);
    return new Runtime(device, { biases, choices });
  }

  private constructor(device: GPUDevice, pipelines: Pipelines) {
    this.device = device;
    this.#pipelines = pipelines;
    void device.lost.then(({ message }) => this.giveUp(`the device was lost: ${message}`));
  }

  /** Frees all that is on the GPU. */
  giveUp(cause: string): void {
    this.failure ??= cause;
    this.#interrupt?.();
    this.device.destroy();
  }

  /** Runs `work` when nothing else runs. The result is undefined if it failed, and the promise never rejects. */
  attempt<T>(work: () => Submitted<T>): Promise<T | undefined> {
    return this.#inTurn(async () => {
      const result = await new Promise<T | undefined>((resolve) => {
        this.#interrupt = () => resolve(undefined);
        if (this.failure) return resolve(undefined);
        this.#checked(work).then(resolve, (error: unknown) => {
          if (!(error instanceof TooLarge)) this.giveUp(describeError(error));
          resolve(undefined);
        });
      });
      if (result === undefined) this.refusals++;
      return result;
    });
  }

  /** Runs one of our shaders, with a workgroup for each row. */
  dispatch(shader: keyof Pipelines, rows: number, stores: Store[]): void {
    const pipeline = this.#pipelines[shader];
    const entries = stores.map(({ buffer }, binding) => ({ binding, resource: { buffer } }));
    submit(this.device, (commands) => {
      const pass = commands.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, this.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      pass.dispatchWorkgroups(rows);
      pass.end();
    });
  }

  /** WebGPU throws for neither a refused allocation nor an invalid command: it computes nothing, and says so later. */
  async #checked<T>(work: () => Submitted<T>): Promise<T> {
    const filters = ['out-of-memory', 'validation', 'internal'] as const;
    for (const filter of filters) this.device.pushErrorScope(filter);
    const submitted = work();
    await submitted.catch(() => undefined);
    const checks = filters.map(async () => {
      const error = await this.device.popErrorScope();
      if (error) throw new Error(error.message);
    });
    // Awaited together, they cost one round trip to the GPU's process.
    const [result] = await Promise.all([submitted.then(({ result }) => result), ...checks]);
    return result;
  }
}
