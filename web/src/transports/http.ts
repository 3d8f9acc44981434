import { TransportError } from './transport.js';

/** How long to stay away after a 429 that does not say, and the longest that is granted. Milliseconds. */
const THROTTLE_PAUSE = 2_000;
const LONGEST_THROTTLE_PAUSE = 60_000;

/** An answer with an error status. */
export class HttpError extends TransportError {
  constructor(
    readonly status: number,
    ...details: ConstructorParameters<typeof TransportError>
  ) {
    super(...details);
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof HttpError && error.status === status;
}

/**
 * Runs a `fetch` or the reading of its answer. The platform's own error is dropped, because it may quote an address
 * with a token in it.
 */
export async function overNetwork<T>(setting: string, signal: AbortSignal, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch {
    signal.throwIfAborted();
    throw new TransportError(
      'unreachable',
      `No answer from the server at ${setting}. If the network is up, check ${setting}, the server's CORS headers ` +
        "and the page's connect-src.",
    );
  }
}

/** What an error status means. Only a request that `carriesMessage` can be refused for what is in it. */
export function statusError({ status, headers }: Response, setting: string, carriesMessage: boolean): HttpError {
  const message = `The server at ${setting} answered with status ${status}.`;
  if (status === 429) {
    const asked = Number(headers.get('retry-after')) * 1000;
    return new HttpError(status, 'unreachable', message, Math.min(asked || THROTTLE_PAUSE, LONGEST_THROTTLE_PAUSE));
  }
  if (status === 408 || (status >= 500 && status !== 501)) return new HttpError(status, 'unreachable', message);
  if (carriesMessage && [400, 413, 415, 422].includes(status)) return new HttpError(status, 'refused', message);
  return new HttpError(status, 'wrong-setting', `${message} Check ${setting}.`);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
