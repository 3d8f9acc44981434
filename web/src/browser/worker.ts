import { Dispatcher } from '../host/dispatcher.js';
import type { CompiledEngine } from '../host/engine-build.js';
import { Host } from '../host/host.js';
import { ModelCache } from '../host/model-cache.js';
import { WebFolder } from '../host/web-folder.js';
import type { Reply } from '../protocol.js';
import { CodeStore } from './code-store.js';
import { fetchEngine } from './fetch-engine.js';
import { IdleWatch } from './idle-watch.js';
import { lazyParts } from './lazy-scripts.js';
import type { FromWorker, ToWorker } from './worker-messages.js';

const post = (message: FromWorker) => postMessage(message);

// A message to ourselves is the one way to yield in every browser that timers' 4 ms clamp does not slow.
const loop = new MessageChannel();
const waiting: (() => void)[] = [];
loop.port1.onmessage = () => waiting.shift()?.();
function nextTask(): Promise<void> {
  loop.port2.postMessage(null);
  return new Promise((resolve) => waiting.push(resolve));
}

let deliverEngine: (compiled: CompiledEngine) => void;
const engine = new Promise<CompiledEngine>((resolve) => (deliverEngine = resolve));
let dispatcher: Dispatcher;
let idleness: IdleWatch;

function reply(message: Reply): void {
  idleness.see(message);
  post(message);
}

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === 'start') {
    const cache = new ModelCache(new URL(data.models), data.cache);
    const code = new CodeStore(data.files, cache);
    const folder = new WebFolder(cache.folder, cache);
    const host = new Host(engine, (file) => fetchEngine(code, file), folder, lazyParts(code));
    // Where packs could not be stored, the next worker would have to download them again.
    idleness = new IdleWatch((lastCall) => {
      if (!cache.refused) post({ type: 'idle', lastCall });
    });
    dispatcher = new Dispatcher(host, reply, nextTask);
  } else if (data.type === 'engine') {
    deliverEngine(data.compiled);
  } else {
    idleness.see(data);
    dispatcher.send(data);
  }
});

// No event tells a page that its worker was closed or killed, but the worker's lock then comes free.
async function holdLock(): Promise<void> {
  const lock = `sotto-worker-${crypto.randomUUID()}`;
  await navigator.locks.request(lock, () => new Promise(() => post({ type: 'ready', lock })));
}
// Browsers that refuse storage refuse locks too.
holdLock().catch(() => post({ type: 'ready' }));
