import type { Formality } from './context.js';
import type { CreateMonitor } from './monitor.js';

/** Instances that agree on these share one engine. */
export interface EngineOptions {
  /** The models folder: a URL, or in Node also a path. In browsers the default is `models/` beside the script. */
  models?: string | URL;
  /** `auto`, the default, takes the relaxed SIMD build where it runs. `plain` is the build that Safari gets. */
  simd?: 'auto' | 'plain';
}

/** A CSV, TSV or JSON file by its URL, in Node also by its path. Or its content, or what its JSON would hold. */
export type GlossarySource = string | URL | Blob | object;

/** What the page is about. */
export interface Product {
  /** Never translated. */
  name?: string;
  /** Never translated. */
  brand?: string;
  /** A path such as `Clothing > Jackets`. It steers ambiguous words, in a pack that was trained for that. */
  category?: string;
}

export interface CreateOptions extends EngineOptions {
  /** Required translations, and terms that are never translated. It is read once. */
  glossary?: GlossarySource;
  product?: Product;
  formality?: Formality;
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
  /** How much of it is allocated now. */
  allocatedBytes: number;
  /** The names of the packs in that memory. */
  packs: string[];
}
