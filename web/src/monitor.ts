export interface Progress {
  /** Stored shards count as loaded. */
  loadedBytes: number;
  totalBytes: number;
}

/** Like the `ProgressEvent` of the browsers' Translator API, which Node lacks, with the sizes added. */
export class DownloadProgressEvent extends Event implements Progress {
  readonly lengthComputable = true;
  /** From 0 to 1. */
  readonly loaded: number;
  readonly total = 1;
  readonly loadedBytes: number;
  readonly totalBytes: number;

  constructor(loaded: number, { loadedBytes, totalBytes }: Progress) {
    super('downloadprogress');
    this.loaded = loaded;
    this.loadedBytes = loadedBytes;
    this.totalBytes = totalBytes;
  }
}

type Listener = (event: DownloadProgressEvent) => void;

export interface CreateMonitor {
  ondownloadprogress: Listener | null;
  addEventListener(type: 'downloadprogress', listener: Listener, options?: AddEventListenerOptions): void;
  removeEventListener(type: 'downloadprogress', listener: Listener): void;
}

const EVENT_INTERVAL_MS = 50;

/** Hands a monitor to the callback. Returns the function that feeds it rising events, from exactly 0 to exactly 1. */
export function startMonitor(callback: (monitor: CreateMonitor) => void): (progress: Progress) => void {
  const target = Object.assign(new EventTarget(), { ondownloadprogress: null });
  const monitor = target as CreateMonitor;
  monitor.addEventListener('downloadprogress', (event) => monitor.ondownloadprogress?.(event));
  callback(monitor);

  let last: DownloadProgressEvent | undefined;
  const dispatch = (event: DownloadProgressEvent) => {
    target.dispatchEvent(event);
    return event;
  };
  return (progress) => {
    last ??= dispatch(new DownloadProgressEvent(0, { ...progress, loadedBytes: 0 }));
    const loaded = progress.totalBytes === 0 ? 1 : progress.loadedBytes / progress.totalBytes;
    const due = loaded === 1 || performance.now() - last.timeStamp >= EVENT_INTERVAL_MS;
    if (due && loaded > last.loaded) last = dispatch(new DownloadProgressEvent(loaded, progress));
  };
}
