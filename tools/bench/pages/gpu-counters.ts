/** Counts what a page or a worker asks of WebGPU, whichever library asks. */

/** The work up to one wait for the GPU, which for Sotto is one step. The first of a batch includes the encoder. */
export interface Round {
  /** By the name of the shader. */
  dispatches: Record<string, number>;
  uploadedBytes: number;
  readBytes: number;
}

export interface GpuCounters {
  rounds: Round[];
  /** In buffers that were made and not yet destroyed. */
  memoryBytes: number;
  device?: GPUDevice;
  /** Called at the end of each round. */
  onRound?: () => void;
}

/** Uses nothing outside itself, so that its source can be put before a worker's script. */
export function countGpuWork(): GpuCounters {
  const counters: GpuCounters = { rounds: [], memoryBytes: 0 };
  const newRound = (): Round => ({ dispatches: {}, uploadedBytes: 0, readBytes: 0 });
  let round = newRound();
  let shader = '';
  const names = new WeakMap<GPUComputePipeline, string>();
  const live = new WeakSet<GPUBuffer>();

  type Method = (...args: unknown[]) => unknown;
  function after<Self>(
    type: { prototype: Self },
    name: keyof Self,
    note: (self: Self, args: never, result: never) => void,
  ) {
    const original = type.prototype[name] as Method;
    (type.prototype[name] as Method) = function (this: Self, ...args) {
      const result = original.apply(this, args);
      note(this, args as never, result as never);
      return result;
    };
  }

  after(GPUDevice, 'createBuffer', (device, [{ mappedAtCreation }]: [GPUBufferDescriptor], buffer: GPUBuffer) => {
    counters.device = device;
    counters.memoryBytes += buffer.size;
    live.add(buffer);
    if (mappedAtCreation) round.uploadedBytes += buffer.size;
  });
  after(GPUBuffer, 'destroy', (buffer) => (counters.memoryBytes -= live.delete(buffer) ? buffer.size : 0));
  after(GPUQueue, 'writeBuffer', (_, [, , data, , size]: [GPUBuffer, number, Uint8Array, number?, number?]) => {
    round.uploadedBytes += size === undefined ? data.byteLength : size * (data.BYTES_PER_ELEMENT || 1);
  });
  for (const name of ['createComputePipeline', 'createComputePipelineAsync'] as const) {
    after(GPUDevice, name, (_, [{ compute }]: [GPUComputePipelineDescriptor], made: GPUComputePipeline) => {
      void Promise.resolve(made).then((pipeline) => names.set(pipeline, compute.module.label));
    });
  }
  after(
    GPUComputePassEncoder,
    'setPipeline',
    (_, [pipeline]: [GPUComputePipeline]) => (shader = names.get(pipeline) ?? ''),
  );
  for (const name of ['dispatchWorkgroups', 'dispatchWorkgroupsIndirect'] as const) {
    after(GPUComputePassEncoder, name, () => (round.dispatches[shader] = (round.dispatches[shader] ?? 0) + 1));
  }
  after(GPUBuffer, 'mapAsync', (buffer, [, , size]: [number, number?, number?]) => {
    counters.rounds.push({ ...round, readBytes: size ?? buffer.size });
    round = newRound();
    counters.onRound?.();
  });
  return counters;
}
