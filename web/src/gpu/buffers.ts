import { Tensor } from 'onnxruntime-web/jspi';

/** WebGPU's flags, which TypeScript's library leaves out. */
const [MAP_READ, COPY_SRC, COPY_DST, STORAGE] = [1, 4, 8, 128];

/** Whatever the device allows, a translator should not take more than this for one buffer. */
const MAX_BYTES = 256 << 20;
const MIN_BYTES = 256;

/** The batch is too large for the GPU, which is still sound. */
export class TooLarge extends Error {}

/** A buffer of 32-bit values that grows when asked to, and never shrinks. */
export class Store {
  readonly #device: GPUDevice;
  readonly #usage: number;
  #buffer: GPUBuffer | undefined;

  constructor(device: GPUDevice, usage = STORAGE | COPY_SRC | COPY_DST) {
    this.#device = device;
    this.#usage = usage;
  }

  get buffer(): GPUBuffer {
    return this.#buffer ?? this.reserve(0);
  }

  /** Makes room for `count` values. If the buffer has to grow, only what `move` copies is kept. */
  reserve(count: number, move?: (commands: GPUCommandEncoder, from: GPUBuffer, to: GPUBuffer) => void): GPUBuffer {
    const old = this.#buffer;
    if (old && old.size >= 4 * count) return old;
    const size = 2 ** Math.ceil(Math.log2(Math.max(4 * count, MIN_BYTES)));
    if (size > Math.min(MAX_BYTES, this.#device.limits.maxStorageBufferBindingSize)) throw new TooLarge();
    const buffer = this.#device.createBuffer({ size, usage: this.#usage });
    if (old && move) submit(this.#device, (commands) => move(commands, old, buffer));
    old?.destroy();
    return (this.#buffer = buffer);
  }

  /** Like `reserve`, but keeps the contents. */
  extend(count: number): GPUBuffer {
    return this.reserve(count, (commands, from, to) => commands.copyBufferToBuffer(from, 0, to, 0, from.size));
  }

  /** Keeps what lies before `offset`. */
  write(values: Float32Array | Int32Array, offset = 0): this {
    const buffer = offset ? this.extend(offset + values.length) : this.reserve(values.length);
    this.#device.queue.writeBuffer(buffer, 4 * offset, values);
    return this;
  }

  tensor(dims: number[], dataType: 'float32' | 'int32' = 'float32'): Tensor {
    return Tensor.fromGpuBuffer(this.reserve(dims.reduce((a, b) => a * b)), { dims, dataType });
  }

  destroy(): void {
    this.#buffer?.destroy();
    this.#buffer = undefined;
  }
}

/** Stores by name, each made when it is first asked for. */
export class Stores {
  readonly #device: GPUDevice;
  readonly #stores = new Map<string, Store>();

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  get(name: string, usage?: number): Store {
    const store = this.#stores.get(name) ?? new Store(this.#device, usage);
    this.#stores.set(name, store);
    return store;
  }

  /** Waits for the GPU, and returns the first `count` values of a store. */
  async read(name: string, count: number): Promise<ArrayBuffer> {
    const staging = this.get('staging', MAP_READ | COPY_DST).reserve(count);
    submit(this.#device, (commands) => commands.copyBufferToBuffer(this.get(name).buffer, 0, staging, 0, 4 * count));
    await staging.mapAsync(MAP_READ, 0, 4 * count);
    const bytes = staging.getMappedRange(0, 4 * count).slice(0);
    staging.unmap();
    return bytes;
  }

  destroy(): void {
    for (const store of this.#stores.values()) store.destroy();
  }
}

export function submit(device: GPUDevice, record: (commands: GPUCommandEncoder) => void): void {
  const commands = device.createCommandEncoder();
  record(commands);
  device.queue.submit([commands.finish()]);
}
