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

export function requireSignal(signal: AbortSignal | undefined): AbortSignal | undefined {
  // Unlike `instanceof`, this takes another frame's signal too.
  if (signal && typeof signal.throwIfAborted !== 'function') {
    throw new SottoError('invalid-argument', 'signal must be an AbortSignal');
  }
  return signal;
}

/** A BCP 47 tag in its canonical form. */
export function requireLanguageTag(value: unknown, name: string): string {
  const tag = requireString(value, name);
  try {
    return Intl.getCanonicalLocales(tag).join();
  } catch {
    throw new SottoError('invalid-language', `${name} must be a language tag such as de or pt-BR, but is '${tag}'`);
  }
}

/** Refuses a text over the engine's limit before it is copied anywhere. */
export function requireWithinLimit(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const message = `The text has ${text.length} characters, and the limit is ${limit}`;
  throw new SottoError('too-long', message, { requested: text.length, quota: limit });
}
