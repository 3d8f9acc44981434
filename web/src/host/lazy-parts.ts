/** The parts of the host that many visits never need. Each platform has its own way to load them. */
export interface LazyParts {
  glossaryReader: () => Promise<typeof import('../glossary/read-glossary.js')>;
  languageDetector: () => Promise<typeof import('./language-detector.js')>;
  /** Starts the GPU executor, once. Node has none. */
  gpu?: () => Promise<import('../gpu/gpu.js').Gpu>;
}
