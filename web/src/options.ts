import type { Formality } from './context.js';
import type { CreateMonitor } from './monitor.js';

/** Instances that agree on these share one engine. */
export interface EngineOptions {
  /** The models folder: a URL, or in Node also a path. In browsers the default is `models/` among the assets. */
  models?: string | URL;
  /** In browsers: the address of the folder that `sotto init` wrote, for a bundle that lacks the worker and the engine. */
  assets?: string | URL;
  /** In browsers: a script on the page's origin that imports the worker, for a policy that forbids `blob:` workers. */
  workerUrl?: string | URL;
  /** In browsers: `false` stores nothing, so each visit downloads the model. */
  cache?: boolean;
  /** `auto`, the default, takes the relaxed SIMD build where it runs. `plain` is the build that Safari gets. */
  simd?: 'auto' | 'plain';
}

/** A CSV, TSV or JSON file by its URL, in Node also by its path. Or its content, or what its JSON would hold. */
export type GlossarySource = string | URL | Blob | object;

export const QUALITIES = ['fast', 'balanced', 'best'] as const;
/** How many translations are weighed: one, a few where the model is unsure or context matters, or about a hundred. */
export type Quality = (typeof QUALITIES)[number];

/** What the page is about. */
export interface Product {
  /** Never translated. */
  name?: string;
  /** Never translated. */
  brand?: string;
  /** Never translated. */
  sku?: string;
  /** A path such as `Clothing > Jackets`. It steers ambiguous words, in a pack that was trained for that. */
  category?: string;
  /** Plain text. Its start is shown to a pack that was trained for that. */
  description?: string;
}

export const PRODUCT_FIELDS = ['name', 'brand', 'sku', 'category', 'description'] as const;

/** Where the network runs. */
export type Device = 'cpu' | 'webgpu';
export const DEVICE_CHOICES = ['auto', 'cpu', 'webgpu'] as const;

export interface CreateOptions extends EngineOptions {
  /** `auto`, the default, starts on the CPU, and moves wide work to a GPU that proves faster. */
  device?: Device | 'auto';
  /** Required translations, and terms that are never translated. It is read once. */
  glossary?: GlossarySource;
  /** Approved translations of whole replies, in the same kinds of file. */
  memory?: GlossarySource;
  /** The JSON that `sotto-tools fit-reranker` wrote, in place of the built-in weights. */
  reranker?: GlossarySource;
  /** `balanced` by default. */
  quality?: Quality;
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

export interface TranslateOptions extends CallOptions {
  /** Adds `explanation` to the result. */
  explain?: boolean;
  /** `false` withholds the earlier turns and the product for this message, which is still remembered. */
  context?: boolean;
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
