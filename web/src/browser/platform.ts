/** How the library reaches its host in a browser: through a worker. */
import { SottoError, toSottoError } from '../errors.js';
import { compileEngine } from '../host/engine-build.js';
import { ModelCache } from '../host/model-cache.js';
import type { Progress } from '../monitor.js';
import type { Channel, ChannelListener, Settings } from '../protocol.js';
import { locateCode } from './code-files.js';
import { CodeStore } from './code-store.js';
import { fetchEngine } from './fetch-engine.js';
import { startWorker } from './start-worker.js';
import type { FromWorker, ToWorker } from './worker-messages.js';

export { downloadAtMost as readAtMost } from '../host/download.js';

export function locateModels(models: string | undefined, assets: string | undefined): URL {
  return models === undefined ? new URL('models/', assets ?? import.meta.url) : locate(models, 'models');
}

export function locate(address: string, option: string): URL {
  try {
    return new URL(address, typeof document === 'object' ? document.baseURI : location.href);
  } catch {
    throw new SottoError('invalid-argument', `${option} is not a URL: ${address}`);
  }
}

const isComplete = ({ loadedBytes, totalBytes }: Progress) => totalBytes > 0 && loadedBytes === totalBytes;

export function openChannel(
  { models, assets, workerUrl, simd, cache }: Settings,
  { receive, fail }: ChannelListener,
): Channel {
  if (!globalThis.isSecureContext) {
    throw new SottoError('unsupported-environment', 'Models can be checked and stored only on HTTPS or localhost');
  }
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const onError = (error: unknown) => fail(toSottoError(error));

  const files = locateCode(assets);
  // Asking for the availability stores nothing.
  let onModelLoaded: () => void;
  const modelLoaded = new Promise<void>((resolve) => (onModelLoaded = resolve));
  const code = new CodeStore(files, new ModelCache(new URL(models), cache), modelLoaded);

  let lastCall = 0;
  const onMessage = ({ data }: MessageEvent<Exclude<FromWorker, { type: 'ready' }>>) => {
    if (data.type === 'progress' && isComplete(data.progress)) onModelLoaded();
    if (data.type !== 'idle') receive(data);
    // No call is running, so none gets the error. Offline, a strict policy might not let the next worker start.
    else if (data.lastCall === lastCall && navigator.onLine) fail(new SottoError('worker-died', 'The worker was idle'));
  };

  const backlog: ToWorker[] = [{ type: 'start', models, cache, files }];
  let send: (message: ToWorker) => void = (message) => backlog.push(message);
  startWorker(code, { workerUrl, signal, onDeath: fail })
    .then((worker) => {
      worker.addEventListener('message', onMessage);
      send = (message) => worker.postMessage(message);
      backlog.splice(0).forEach(send);
    })
    .catch(onError);
  compileEngine(simd, (file) => fetchEngine(code, file, signal))
    .then((compiled) => send({ type: 'engine', compiled }))
    .catch(onError);

  return {
    send(request) {
      if (request.type === 'call') lastCall = request.id;
      send(request);
    },
    close: () => lifetime.abort(),
  };
}
