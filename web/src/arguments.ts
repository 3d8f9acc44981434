import { SottoError } from './errors.js';

export function requireString(value: unknown, name: string): string {
  if (typeof value === 'string') return value;
  throw new SottoError(
    'invalid-argument',
    `${name} must be a string, but is ${value === null ? 'null' : typeof value}`,
  );
}

export function requireObject<T>(value: T, name: string): T {
  if (typeof value === 'object' && value !== null) return value;
  throw new SottoError('invalid-argument', `${name} must be an object`);
}

export function requireOneOf<const T extends string>(value: unknown, name: string, choices: readonly T[]): T {
  const choice = choices.find((candidate) => candidate === value);
  if (choice) return choice;
  throw new SottoError('invalid-argument', `${name} must be '${choices.join("' or '")}'`);
}

/** Refuses a text over the engine's limit before it is copied anywhere. */
export function requireWithinLimit(text: string, limit: number): string {
  if (text.length <= limit) return text;
  throw new SottoError('too-long', `The text has ${text.length} characters, and the limit is ${limit}`);
}
