/** How the library reaches its host in a browser: through a worker. */
import { SottoError, toSottoError } from '../errors.js';
import { compileEngine } from '../host/engine-build.js';
import type { Channel, ChannelListener, Reply, Settings } from '../protocol.js';
import { fetchEngine } from './fetch-engine.js';
import { startWorker } from './start-worker.js';
import type { ToWorker } from './worker-messages.js';

export { downloadAtMost as readAtMost } from '../host/download.js';

export function locateModels(models: string | undefined): URL {
  return models === undefined ? new URL('models/', import.meta.url) : locate(models, 'models');
}

export function locate(address: string, option: string): URL {
  try {
    return new URL(address, typeof document === 'object' ? document.baseURI : location.href);
  } catch {
    throw new SottoError('invalid-argument', `${option} is not a URL: ${address}`);
  }
}

export function openChannel({ models, simd }: Settings, { receive, fail }: ChannelListener): Channel {
  if (!isSecureContext) {
    throw new SottoError('unsupported-environment', 'Models can be checked and stored only on HTTPS or localhost');
  }
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const onError = (error: unknown) => fail(toSottoError(error));

  const backlog: ToWorker[] = [{ type: 'start', models }];
  let send: (message: ToWorker) => void = (message) => backlog.push(message);
  startWorker(signal, fail)
    .then((worker) => {
      worker.addEventListener('message', ({ data }: MessageEvent<Reply>) => receive(data));
      send = (message) => worker.postMessage(message);
      backlog.splice(0).forEach(send);
    })
    .catch(onError);
  compileEngine(simd, (file) => fetchEngine(file, signal))
    .then((compiled) => send({ type: 'engine', compiled }))
    .catch(onError);

  return { send: (request) => send(request), close: () => lifetime.abort() };
}
