import { describeError, SottoError } from '../errors.js';
import { download, readAll } from '../host/download.js';
import { rejectHtml } from '../host/file-checks.js';
import { withBlobUrl, type CodeStore } from './code-store.js';
import { sottoPolicy } from './trusted-types.js';
import type { FromWorker } from './worker-messages.js';

/** An empty script, or a worker that is killed before it has its lock, gives no sign at all. */
const START_TIMEOUT_MS = 30_000;

interface WorkerOptions {
  /** A script to start in place of the worker's own. */
  workerUrl: string | undefined;
  /** The worker runs until it aborts. */
  signal: AbortSignal;
  /** Called if the worker ends before that. */
  onDeath: (error: SottoError) => void;
}

export async function startWorker(code: CodeStore, options: WorkerOptions): Promise<Worker> {
  const script = options.workerUrl ? new URL(options.workerUrl) : code.url('worker.js');
  const launchFrom = (address: string) => launch(address, script, options);
  const start = async () => {
    // A worker's script must have the page's origin. A blob has it, and may import from a host that allows CORS.
    const worker = await (script.origin === location.origin
      ? launchFrom(script.href)
      : withBlobUrl(`import ${JSON.stringify(script)};`, launchFrom));
    code.keep('worker.js');
    return worker;
  };
  try {
    return await start();
  } catch {
    // The browser does not say why a script failed. Fetching it tells, and replaces a bad copy in the HTTP cache.
    try {
      rejectHtml(script.href, await download(script, { cache: 'reload', signal: options.signal }, readAll));
    } catch (error) {
      return code.recover('worker.js', error, (source) => withBlobUrl(source, launchFrom));
    }
    return start();
  }
}

function construct(address: string): Worker {
  try {
    return new Worker(sottoPolicy().createScriptURL(address), { type: 'module', name: 'sotto' });
  } catch (error) {
    const fix = "The page's content security policy must allow the worker, and have sotto in trusted-types";
    throw new SottoError('unsupported-environment', `${fix}: ${describeError(error)}`);
  }
}

function launch(address: string, script: URL, { signal, onDeath }: WorkerOptions): Promise<Worker> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const worker = construct(address);
    let fail = (cause: string) => {
      end();
      reject(new SottoError('worker-died', `The worker ${script.href} did not start: ${cause}`));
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
