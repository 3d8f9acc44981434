import pRetry from 'p-retry';
import { TooLargeError, WriteError } from '../files.js';

/** Its field has the name that the hub's client uses. */
class HttpError extends Error {
  readonly statusCode: number;

  constructor({ status, statusText }: Response) {
    super(`the server answered ${status} ${statusText}`.trim());
    this.statusCode = status;
  }
}

export async function fetchOk(url: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(url, options);
  if (response.ok) return response;
  await response.body?.cancel();
  throw new HttpError(response);
}

/** The server has answered no, and would again. */
export function isRefusal(error: unknown): boolean {
  const { statusCode } = error as Partial<HttpError>;
  return statusCode !== undefined && statusCode < 500 && ![408, 429].includes(statusCode);
}

/** Repeats a request for as long as that may help, up to three times. */
export function retry<T>(action: () => Promise<T>): Promise<T> {
  const attempt = () =>
    action().catch((error: unknown) => {
      // p-retry takes most of fetch's TypeErrors for bugs, and would give up.
      throw error instanceof TypeError ? new Error('the connection failed', { cause: error.cause ?? error }) : error;
    });
  const isFinal = (error: Error) => isRefusal(error) || error instanceof WriteError || error instanceof TooLargeError;
  return pRetry(attempt, { retries: 3, minTimeout: 300, shouldRetry: ({ error }) => !isFinal(error) });
}
