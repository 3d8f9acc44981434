import type { CreateMonitor } from './monitor.js';

/** Instances that agree on these share one engine. */
export interface EngineOptions {
  /** The models folder: a URL, or in Node also a path. In browsers the default is `models/` beside the script. */
  models?: string | URL;
  /** `auto`, the default, takes the relaxed SIMD build where it runs. `plain` is the build that Safari gets. */
  simd?: 'auto' | 'plain';
}

export interface CreateOptions extends EngineOptions {
  /** Stops the creation, or later destroys the instance. */
  signal?: AbortSignal;
  /** Called once, with an object that gets `downloadprogress` events. */
  monitor?: (monitor: CreateMonitor) => void;
}

export interface CallOptions {
  signal?: AbortSignal;
}

export type Availability = 'unavailable' | 'downloadable' | 'downloading' | 'available';

export interface EngineInfo {
  simd: 'relaxed' | 'plain';
  /** The size of the WebAssembly memory, which never shrinks. */
  memoryBytes: number;
  /** The names of the packs in that memory. */
  packs: string[];
}
