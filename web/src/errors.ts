/** Each cause, with the name that the browsers' Translator API gives to errors of its kind. */
const NAMES = {
  'invalid-argument': 'TypeError',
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
  'out-of-memory': 'OperationError',
  'worker-died': 'UnknownError',
  'engine-crashed': 'UnknownError',
  internal: 'UnknownError',
  destroyed: 'AbortError',
} as const;

export type ErrorCode = keyof typeof NAMES;

/** What every call rejects with, except that an aborted call rejects with its signal's reason. */
export class SottoError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.name = NAMES[code];
    this.code = code;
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
