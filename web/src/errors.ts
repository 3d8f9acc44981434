/** Each cause, with the name that the browsers' Translator API gives to errors of its kind. */
const NAMES = {
  'invalid-argument': 'TypeError',
  'invalid-language': 'RangeError',
  'unknown-pair': 'NotSupportedError',
  'unsupported-environment': 'NotSupportedError',
  'too-long': 'QuotaExceededError',
  'unreachable-file': 'NetworkError',
  'missing-file': 'NetworkError',
  'html-page': 'NetworkError',
  'damaged-file': 'NetworkError',
  'invalid-pack': 'OperationError',
  'invalid-model': 'OperationError',
  'invalid-glossary': 'OperationError',
  'invalid-memory': 'OperationError',
  'invalid-reranker': 'OperationError',
  'out-of-memory': 'OperationError',
  'worker-died': 'UnknownError',
  'engine-crashed': 'UnknownError',
  internal: 'UnknownError',
  destroyed: 'AbortError',
} as const;

export type ErrorCode = keyof typeof NAMES;

interface Quota {
  requested: number;
  quota: number;
}

/** Only newer browsers have it. In others, the error is a plain `DOMException` of that name. */
declare const QuotaExceededError: (new (message: string, sizes?: Quota) => Error) | undefined;

function platformError(name: (typeof NAMES)[ErrorCode], message: string, sizes?: Quota): Error {
  if (name === 'TypeError') return new TypeError(message);
  if (name === 'RangeError') return new RangeError(message);
  if (name === 'QuotaExceededError' && typeof QuotaExceededError === 'function')
    return new QuotaExceededError(message, sizes);
  return Object.assign(new DOMException(message, name), sizes);
}

const made = new WeakSet<object>();

/**
 * What every call rejects with, except that an aborted call rejects with its signal's reason. Code that was written for
 * the browsers' API asks `instanceof TypeError` or `instanceof DOMException`, so each is one of those, with `code` added.
 */
export class SottoError extends Error {
  declare readonly code: ErrorCode;
  /** For a text over the limit: its length, and the limit. */
  declare readonly requested?: number | null;
  declare readonly quota?: number | null;

  static override [Symbol.hasInstance](value: unknown): boolean {
    return made.has(value as object);
  }

  constructor(code: ErrorCode, message: string, sizes?: Quota) {
    super(message);
    const error = Object.defineProperties(platformError(NAMES[code], message, sizes), {
      code: { value: code, enumerable: true },
      stack: { value: this.stack?.replace(/^Error/, NAMES[code]), writable: true, configurable: true },
    });
    made.add(error);
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- `made` makes it one
    return error as SottoError;
  }
}

export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // Node's fetch says only "fetch failed", and keeps the reason in `cause`.
  return error.cause ? `${error.message}: ${describeError(error.cause)}` : error.message;
}

export function toSottoError(error: unknown): SottoError {
  return error instanceof SottoError ? error : new SottoError('internal', describeError(error));
}

export function hasCode(error: unknown, code: ErrorCode): boolean {
  return error instanceof SottoError && error.code === code;
}
