import { Dispatcher } from '../host/dispatcher.js';
import type { CompiledEngine } from '../host/engine-build.js';
import { Host } from '../host/host.js';
import { WebFolder } from '../host/web-folder.js';
import { fetchEngine } from './fetch-engine.js';
import { LAZY_PARTS } from './lazy-scripts.js';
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

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === 'start') {
    const host = new Host(engine, fetchEngine, new WebFolder(new URL(data.models)), LAZY_PARTS);
    dispatcher = new Dispatcher(host, post, nextTask);
  } else if (data.type === 'engine') {
    deliverEngine(data.compiled);
  } else {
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
