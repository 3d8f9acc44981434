import pLimit from 'p-limit';
import type { MessageInContext } from '../context.js';
import { SottoError } from '../errors.js';
import type { Gpu } from '../gpu/gpu.js';
import type { Device } from '../options.js';
import type { Engine, Leg, SearchOptions } from './engine.js';
import type { LazyParts } from './lazy-parts.js';

/** About what the GPU's runtime takes to download at 10 Mbit/s. A visit with less wide work would never repay it. */
const WIDE_WORK_MS = 4000;

/** A text of this many characters fills a batch of sentences. */
const LONG_TEXT = 1000;

/** Where one job runs, batch by batch. */
export interface Placement {
  /** Undefined for the CPU. */
  gpu(): Promise<Gpu | undefined>;
  /** Is told how long each batch took on the CPU. */
  spent?(ms: number): void;
}

/** Work that is wide enough for a GPU to have a chance. */
export interface WideWork {
  /** What one race decides for. */
  kind: string;
  /** Runs a sample of it, and drops the result. */
  sample(gpu?: Gpu): Promise<unknown>;
}

export function wideWork(
  engine: Engine,
  route: Leg[],
  message: MessageInContext,
  { quality, back }: SearchOptions,
): WideWork | undefined {
  const isLong = message.text.length >= LONG_TEXT;
  if (!isLong && quality !== 'best') return undefined;
  return {
    kind: JSON.stringify([route.map(({ pack }) => pack), quality, isLong]),
    // It takes no glossary or memory, which may have been deleted by the time it runs.
    sample: (gpu) =>
      engine.sample(route, { ...message, text: message.text.slice(0, 2 * LONG_TEXT) }, { quality, back }, gpu),
  };
}

const ifSound = (gpu: Gpu | undefined) => (gpu?.runtime.failure ? undefined : gpu);

const lack = (what: string) => new SottoError('unsupported-environment', `The device 'webgpu' needs ${what}`);

async function requestAdapter(): Promise<GPUAdapter> {
  if (typeof navigator !== 'object' || !('gpu' in navigator)) throw lack('a browser with WebGPU');
  if (!('Suspending' in WebAssembly)) throw lack('a browser with JavaScript Promise Integration');
  // ONNX Runtime asks for the same.
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw lack('a GPU, and this browser offers none');
  return adapter;
}

/** Chooses between the CPU and the GPU. */
export class Devices {
  readonly #load: LazyParts['gpu'];
  #gpu: Promise<Gpu> | undefined;
  #wideMs = 0;
  /** By kind of work: the GPU if it won its race. */
  readonly #winners = new Map<string, Gpu | undefined>();
  readonly #oneRace = pLimit(1);
  #racing: Promise<unknown> | undefined;

  constructor(load: LazyParts['gpu']) {
    this.#load = load;
  }

  /** Throws if the GPU cannot be had. After a failed download, the next call tries again. */
  async requireGpu(): Promise<Gpu> {
    if (!this.#load) throw lack('a browser');
    this.#gpu ??= requestAdapter().then(this.#load);
    const gpu = await this.#gpu.catch((error: unknown) => {
      this.#gpu = undefined;
      throw error;
    });
    const { failure } = gpu.runtime;
    if (failure) throw new SottoError('unsupported-environment', `The GPU was given up, because ${failure}`);
    return gpu;
  }

  /** Undefined for a job that stays on the CPU. */
  place(device: Device | 'auto' = 'auto', wide?: WideWork): Placement | undefined {
    if (device === 'webgpu') {
      const gpu = this.requireGpu().catch(() => undefined);
      return { gpu: () => gpu.then(ifSound) };
    }
    if (device === 'cpu' || !wide) return undefined;
    return {
      gpu: async () => {
        await this.#racing;
        return ifSound(this.#winners.get(wide.kind));
      },
      spent: (ms) => {
        this.#wideMs += ms;
        if (this.#wideMs < WIDE_WORK_MS || this.#winners.has(wide.kind)) return;
        this.#winners.set(wide.kind, undefined);
        this.#oneRace(() => this.#race(wide)).catch(() => {
          this.#winners.delete(wide.kind);
          this.#wideMs = 0;
        });
      },
    };
  }

  async #race(wide: WideWork): Promise<void> {
    if ((await requestAdapter()).info.isFallbackAdapter) return;
    const gpu = await this.requireGpu();
    // The first run copies the weights and compiles the shaders, while messages go on being translated on the CPU.
    await wide.sample(gpu);

    // Other wide work would spoil the timing, so it waits, for at most twice the sample's time on the CPU.
    const timed = (async () => {
      const start = performance.now();
      await wide.sample();
      const cpuTime = new Promise((resolve) => setTimeout(resolve, performance.now() - start));
      this.#winners.set(
        wide.kind,
        await Promise.race([wide.sample(gpu).then(() => gpu), cpuTime.then(() => undefined)]),
      );
    })();
    this.#racing = timed.catch(() => undefined);
    await timed;
  }
}
