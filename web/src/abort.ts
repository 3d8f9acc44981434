/** Calls `listener` when `signal` aborts, or now if it has. Returns the function that cancels this. */
export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  if (signal.aborted) listener();
  else signal.addEventListener('abort', listener, { once: true });
  return () => signal.removeEventListener('abort', listener);
}

/** Settles as `work` does, unless `signal` aborts first. */
export function unlessAborted<T>(signal: AbortSignal | undefined, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const cancel = signal && onAbort(signal, () => reject(signal.reason as Error));
    void work.then(resolve, reject).finally(cancel);
  });
}
