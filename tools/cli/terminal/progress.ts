const { stderr } = process;
/** A terminal gets one line that changes, and a log gets a line now and then. */
const INTERVAL_MS = stderr.isTTY ? 200 : 3000;
const CLEAR_LINE = '\r\x1b[K';

let lastShown = performance.now();
let visible = false;

/** Call it as often as you like. Short work shows nothing. */
export function showProgress(text: string): void {
  if (performance.now() - lastShown < INTERVAL_MS) return;
  lastShown = performance.now();
  visible = stderr.isTTY;
  stderr.write(visible ? CLEAR_LINE + text : `${text}\n`);
}

export function clearProgress(): void {
  if (visible) stderr.write(CLEAR_LINE);
  visible = false;
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}
