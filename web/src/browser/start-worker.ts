import { SottoError } from '../errors.js';
import { download, readAll } from '../host/download.js';
import { rejectHtml } from '../host/file-checks.js';
import type { FromWorker } from './worker-messages.js';

const SCRIPT = new URL('worker.js', import.meta.url);

/** An empty script, or a worker that is killed before it has its lock, gives no sign at all. */
const START_TIMEOUT_MS = 30_000;

/** A worker's script must have the page's origin. A blob has it, and may import from a host that allows CORS. */
let loader: string | undefined;
function scriptUrl(): string {
  if (SCRIPT.origin === location.origin) return SCRIPT.href;
  loader ??= URL.createObjectURL(new Blob([`import ${JSON.stringify(SCRIPT)};`], { type: 'text/javascript' }));
  return loader;
}

/** Starts the worker, which runs until `signal` aborts. `onDeath` is called if it ends before that. */
export async function startWorker(signal: AbortSignal, onDeath: (error: SottoError) => void): Promise<Worker> {
  try {
    return await launch(signal, onDeath);
  } catch {
    // The browser does not say why a script failed. Fetching it tells, and replaces a bad copy in the HTTP cache.
    rejectHtml(SCRIPT.href, await download(SCRIPT, { cache: 'reload', signal }, readAll));
    return launch(signal, onDeath);
  }
}

function launch(signal: AbortSignal, onDeath: (error: SottoError) => void): Promise<Worker> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const worker = new Worker(scriptUrl(), { type: 'module', name: 'sotto' });
    let fail = (cause: string) => {
      end();
      reject(new SottoError('worker-died', `The worker ${SCRIPT.href} did not start: ${cause}`));
    };
    const timer = setTimeout(() => fail(`it gave no sign for ${START_TIMEOUT_MS / 1000} seconds`), START_TIMEOUT_MS);
    const end = () => {
      clearTimeout(timer);
      worker.terminate();
    };
    signal.addEventListener('abort', end);

    worker.addEventListener('error', (event) => {
      event.preventDefault();
      fail(event.message || "check the script's content type and the page's content security policy");
    });
    const onReady = ({ data }: MessageEvent<FromWorker & { type: 'ready' }>) => {
      clearTimeout(timer);
      fail = (cause) => onDeath(new SottoError('worker-died', `The worker died: ${cause}`));
      if (data.lock) {
        // The request is rejected when the signal aborts, which is no fault.
        navigator.locks.request(data.lock, { signal }, () => fail('it was closed or killed')).catch(() => undefined);
      }
      resolve(worker);
    };
    worker.addEventListener('message', onReady, { once: true });
  });
}
