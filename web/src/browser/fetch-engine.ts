import { describeError, SottoError } from '../errors.js';
import { download, readAll, retryUncached } from '../host/download.js';
import { rejectHtml } from '../host/file-checks.js';
import type { CodeFile } from './code-files.js';
import type { CodeStore } from './code-store.js';

/** Downloads and compiles one of the engine's builds. */
export function fetchEngine(code: CodeStore, file: string, signal?: AbortSignal): Promise<WebAssembly.Module> {
  const name = file as CodeFile;
  const url = code.url(name);
  return retryUncached('default', (cache) =>
    download(url, { cache, signal }, async (response) => {
      const copy = response.clone();
      const module = await compile(url, response, cache === 'default');
      code.keep(name, copy);
      return module;
    }),
  ).catch((error: unknown) => {
    signal?.throwIfAborted();
    return code.recover(name, error, (bytes) => WebAssembly.compile(bytes));
  });
}

async function compile(url: URL, response: Response, mayStream: boolean): Promise<WebAssembly.Module> {
  // Streaming needs the right content type, and leaves no bytes with which to explain a failure.
  if (mayStream && response.headers.get('content-type') === 'application/wasm') {
    return explainFailure(url, WebAssembly.compileStreaming(response));
  }
  const bytes = await readAll(response);
  rejectHtml(url.href, bytes);
  return explainFailure(url, WebAssembly.compile(bytes));
}

/** The smallest valid module. If even this is refused, the page's policy is the cause and the file is not. */
const EMPTY_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

async function explainFailure(url: URL, compiling: Promise<WebAssembly.Module>): Promise<WebAssembly.Module> {
  try {
    return await compiling;
  } catch (error) {
    await WebAssembly.compile(EMPTY_MODULE).catch(() => {
      const cause = "The page's content security policy forbids WebAssembly: add 'wasm-unsafe-eval' to script-src";
      throw new SottoError('unsupported-environment', cause);
    });
    if (!(error instanceof WebAssembly.CompileError)) throw error;
    throw new SottoError('damaged-file', `${url.href} is not valid WebAssembly: ${describeError(error)}`);
  }
}
