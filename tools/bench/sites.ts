import type { Quality } from 'sotto-chat';
import type { Site } from './browser.js';
import { findFirefoxFiles } from './firefox-files.js';
import type { Pack } from './pack.js';
import type { BergamotSettings } from './pages/bergamot.js';
import type { SottoSettings } from './pages/sotto.js';
import { inCheckout } from './paths.js';
import { FROM, TO } from './workload.js';

const peerFolder = (path: string) => inCheckout(`tools/bench/node_modules/${path}`);

/** `fast` does a peer's work, which is one greedy decode. */
export function sottoSite(pack: Pack, simd: SottoSettings['simd'], quality: Quality = 'fast'): Site {
  return {
    name: quality === 'fast' ? `Sotto, ${simd} SIMD` : `Sotto, ${quality}, ${pack.name}`,
    script: 'sotto',
    settings: { sourceLanguage: FROM, targetLanguage: TO, simd, quality } satisfies SottoSettings,
    mounts: { '/sotto/': inCheckout('dist/web'), '/model/': pack.models },
  };
}

export function transformersJsSite(device: 'wasm' | 'webgpu' = 'wasm'): Site {
  return {
    name: 'Transformers.js',
    script: 'transformers-js',
    settings: { device },
    mounts: {
      '/transformers/': peerFolder('@huggingface/transformers/dist'),
      '/onnxruntime/': peerFolder('onnxruntime-web/dist'),
      '/model/': inCheckout('build/bench/onnx'),
    },
  };
}

export function bergamotSite(folder: string, batchSize = 1): Site {
  return {
    name: batchSize > 1 ? 'Bergamot, batched' : 'Bergamot',
    script: 'bergamot',
    settings: { files: findFirefoxFiles(folder), batchSize } satisfies BergamotSettings,
    mounts: { '/bergamot/': peerFolder('@browsermt/bergamot-translator'), '/model/': folder },
    memoryInWorker: 'wasmMemory.buffer.byteLength',
  };
}
