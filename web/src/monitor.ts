import { SottoError } from './errors.js';

export interface Progress {
  /** Stored shards count as loaded. */
  loadedBytes: number;
  totalBytes: number;
}

/** The `ProgressEvent` of the browsers' Translator API, with the sizes added. */
export interface DownloadProgressEvent extends Event, Readonly<Progress> {
  readonly lengthComputable: true;
  /** From 0 to 1. */
  readonly loaded: number;
  readonly total: 1;
}

function progressEvent(loaded: number, { loadedBytes, totalBytes }: Progress): DownloadProgressEvent {
  const event = new (typeof ProgressEvent === 'function' ? ProgressEvent : Event)('downloadprogress');
  // Node has no ProgressEvent, and some browsers' takes only whole numbers.
  for (const [key, value] of Object.entries({ lengthComputable: true, loaded, total: 1, loadedBytes, totalBytes })) {
    Object.defineProperty(event, key, { value, enumerable: true });
  }
  return event as DownloadProgressEvent;
}

type Listener = (event: DownloadProgressEvent) => void;

export interface CreateMonitor {
  ondownloadprogress: Listener | null;
  addEventListener(type: 'downloadprogress', listener: Listener, options?: AddEventListenerOptions): void;
  removeEventListener(type: 'downloadprogress', listener: Listener): void;
}

/** Both are the specification's. */
const EVENT_INTERVAL_MS = 50;
const STEPS = 65_536;

/** Hands a monitor to the callback. Returns the function that feeds it rising events, from exactly 0 to exactly 1. */
export function startMonitor(
  callback: (monitor: CreateMonitor) => void,
  signal?: AbortSignal,
): (progress: Progress) => void {
  if (typeof callback !== 'function') throw new SottoError('invalid-argument', 'monitor must be a function');
  const target = Object.assign(new EventTarget(), { ondownloadprogress: null });
  const monitor = target as CreateMonitor;
  monitor.addEventListener('downloadprogress', (event) => monitor.ondownloadprogress?.(event));
  callback(monitor);

  let last: DownloadProgressEvent | undefined;
  const dispatch = (event: DownloadProgressEvent) => {
    if (!signal?.aborted) target.dispatchEvent(event);
    return event;
  };
  return (progress) => {
    last ??= dispatch(progressEvent(0, { ...progress, loadedBytes: 0 }));
    const loaded =
      progress.totalBytes === 0 ? 1 : Math.floor((progress.loadedBytes / progress.totalBytes) * STEPS) / STEPS;
    const due = loaded === 1 || performance.now() - last.timeStamp >= EVENT_INTERVAL_MS;
    if (due && loaded > last.loaded) last = dispatch(progressEvent(loaded, progress));
  };
}
