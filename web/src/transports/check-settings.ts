import { TransportError } from './transport.js';

/** The value of a setting that must be there and match `pattern`. `expected` completes "It must be …". */
export function requireSetting(name: string, value: string | undefined, pattern: RegExp, expected: string): string {
  const text = value?.trim() ?? '';
  if (!pattern.test(text)) throw malformed(name, value, expected);
  return text;
}

/** An address with `scheme` or its secure form. The error does not quote it, as it may hold a password by mistake. */
export function requireAddress(name: string, value: string | undefined, scheme: 'http' | 'ws', base?: string): URL {
  const url = value?.trim() ? parseUrl(value, base) : undefined;
  if (!url || ![`${scheme}:`, `${scheme}s:`].includes(url.protocol) || url.username || url.password) {
    throw new TransportError('wrong-setting', `${name} must be an address that begins with ${scheme}s://.`);
  }
  return url;
}

export function parseUrl(text: string, base?: string): URL | undefined {
  try {
    return new URL(text, base);
  } catch {
    return undefined;
  }
}

function malformed(name: string, value: string | undefined, expected: string): TransportError {
  const found = value === undefined ? 'is missing' : `is ${JSON.stringify(value)}`;
  return new TransportError('wrong-setting', `${name} ${found}. It must be ${expected}.`);
}
