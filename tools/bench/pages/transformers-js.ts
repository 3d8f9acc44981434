import { importServed, type PageEngine } from './page-engine.js';

interface TransformersJs {
  env: { backends: { onnx: { wasm: object } } };
  pipeline: (
    task: string,
    model: string,
    options: object,
  ) => Promise<(text: string) => Promise<[{ translation_text: string }]>>;
}

/** The build of ONNX Runtime that Transformers.js would fetch from its CDN. */
const RUNTIME = `${location.origin}/onnxruntime/ort-wasm-simd-threaded.asyncify`;

/** ONNX Runtime keeps its memory to itself, so this notes each one as it is made. */
function watchMemories(): WebAssembly.Memory[] {
  const memories: WebAssembly.Memory[] = [];
  WebAssembly.Memory = class extends WebAssembly.Memory {
    constructor(descriptor: WebAssembly.MemoryDescriptor) {
      super(descriptor);
      memories.push(this);
    }
  };
  return memories;
}

export async function open({ device }: { device: 'wasm' | 'webgpu' }): Promise<PageEngine> {
  const memories = watchMemories();
  const { env, pipeline } = await importServed<TransformersJs>('/transformers/transformers.min.js');
  Object.assign(env, { allowRemoteModels: false, allowLocalModels: true, localModelPath: '/model/' });
  Object.assign(env.backends.onnx.wasm, {
    numThreads: 1,
    wasmPaths: { mjs: `${RUNTIME}.mjs`, wasm: `${RUNTIME}.wasm` },
  });
  const translate = await pipeline('translation', 't5-small', { device, dtype: device === 'wasm' ? 'q8' : 'fp32' });
  return {
    translate: async (text) => (await translate(`translate English to German: ${text}`))[0].translation_text,
    memoryBytes: () => Promise.resolve(Math.max(...memories.map((memory) => memory.buffer.byteLength))),
  };
}
