import { exceptions, relaxedSimd, simd } from 'wasm-feature-detect';
import { SottoError } from '../errors.js';
import type { EngineInfo } from '../options.js';
import type { Settings } from '../protocol.js';

export interface CompiledEngine {
  simd: EngineInfo['simd'];
  module: WebAssembly.Module;
}

/** Reads and compiles one of the engine's files. */
export type Compile = (file: string) => Promise<WebAssembly.Module>;

/** Compiles the fastest build that this runtime accepts. */
export async function compileEngine(wanted: Settings['simd'], compile: Compile): Promise<CompiledEngine> {
  if (typeof WebAssembly !== 'object' || !(await simd()) || !(await exceptions())) {
    throw new SottoError('unsupported-environment', 'The engine needs WebAssembly with SIMD and exceptions');
  }
  const build = wanted === 'auto' && (await relaxedSimd()) ? 'relaxed' : 'plain';
  return { simd: build, module: await compile(`engine-${build}.wasm`) };
}
