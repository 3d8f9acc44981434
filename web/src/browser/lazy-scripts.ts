import { describeError, SottoError } from '../errors.js';
import type { LazyParts } from '../host/lazy-parts.js';

/** Imports a script that lies beside the worker's. Browsers remember a failure, so each new try has a new address. */
function importer<Module>(file: string): () => Promise<Module> {
  const url = new URL(file, import.meta.url);
  return () =>
    (import(url.href) as Promise<Module>).catch((error: unknown) => {
      const message = `${url.href} could not be loaded: ${describeError(error)}`;
      url.search = `retry=${Date.now()}`;
      throw new SottoError('unreachable-file', message);
    });
}

export const LAZY_PARTS: LazyParts = {
  glossaryReader: importer('glossary-reader.js'),
  languageDetector: importer('language-detector.js'),
};
