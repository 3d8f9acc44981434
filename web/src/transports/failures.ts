import { describeError } from '../errors.js';
import { TransportError } from './transport.js';

/** Milliseconds. */
const FIRST_PAUSE = 250;
export const LONGEST_PAUSE = 30_000;

export function toTransportError(error: unknown): TransportError {
  return error instanceof TransportError ? error : new TransportError('unreachable', describeError(error));
}

/** The pause before the next attempt, in milliseconds. It doubles with each earlier failure. */
export function pauseAfter(earlierFailures: number): number {
  return Math.min(FIRST_PAUSE * 2 ** earlierFailures, LONGEST_PAUSE);
}
