import { describeError, SottoError } from '../errors.js';
import type { Gpu } from '../gpu/gpu.js';
import { download, readAll, retryUncached } from '../host/download.js';
import { rejectHtml } from '../host/file-checks.js';
import type { LazyParts } from '../host/lazy-parts.js';
import type { CodeFile } from './code-files.js';
import { withBlobUrl, type CodeStore } from './code-store.js';

/** Imports one of the worker's parts. Browsers remember a failure, so each new try has a new address. */
function importer<Module>(code: CodeStore, name: CodeFile): () => Promise<Module> {
  const url = code.url(name);
  const load = (address: string) => import(address) as Promise<Module>;
  let loaded: Module | undefined;
  const loadOnce = async () => {
    try {
      const module = await load(url.href);
      code.keep(name);
      return module;
    } catch (cause) {
      const error = new SottoError('unreachable-file', `${url.href} could not be loaded: ${describeError(cause)}`);
      url.searchParams.set('retry', String(Date.now()));
      return code.recover(name, error, (source) => withBlobUrl(source, load));
    }
  };
  return async () => (loaded ??= await loadOnce());
}

/** ONNX Runtime can start only once in a worker. Its file is large, and translation works without it, so only the HTTP cache keeps it. */
function gpuStarter(code: CodeStore): () => Promise<Gpu> {
  const importExecutor = importer<typeof import('../gpu/gpu.js')>(code, 'gpu.js');
  const url = code.url('onnxruntime.wasm');
  const downloadRuntime = async (cache: RequestCache) => {
    const bytes = await download(url, { cache }, readAll);
    rejectHtml(url.href, bytes);
    if (!WebAssembly.validate(bytes)) throw new SottoError('damaged-file', `${url.href} is not valid WebAssembly`);
    return bytes;
  };
  let started: Promise<Gpu> | undefined;
  return async () => {
    if (started) return started;
    const [{ Gpu }, bytes] = await Promise.all([importExecutor(), retryUncached('no-cache', downloadRuntime)]);
    return (started ??= Gpu.start(bytes));
  };
}

export function lazyParts(code: CodeStore): LazyParts {
  return {
    glossaryReader: importer(code, 'glossary-reader.js'),
    languageDetector: importer(code, 'language-detector.js'),
    gpu: gpuStarter(code),
  };
}
