import parsePolicy from 'content-security-policy-parser';

/** The directives that can govern each action. The first that a policy has decides alone. */
const DIRECTIVES = {
  script: ['script-src-elem', 'script-src', 'default-src'],
  worker: ['worker-src', 'child-src', 'script-src', 'default-src'],
  connect: ['connect-src', 'default-src'],
  compile: ['script-src', 'default-src'],
  'name a policy': ['trusted-types'],
};

export type Action = keyof typeof DIRECTIVES;

export interface Directive {
  name: string;
  sources: string[];
}

/** The directive of a content security policy that governs an action, if it has one. */
export function governing(policy: string, action: Action): Directive | undefined {
  const directives = parsePolicy(policy);
  const name = DIRECTIVES[action].find((candidate) => directives.has(candidate));
  return name === undefined ? undefined : { name, sources: directives.get(name) ?? [] };
}

export const hasKeyword = ({ sources }: Directive, keyword: string) =>
  sources.some((source) => source.toLowerCase() === `'${keyword}'`);

const HOST_SOURCE = /^(?:([a-z][a-z\d+.-]*:)\/\/)?(\*|(?:\*\.)?[a-z\d.-]+)(?::(\*|\d+))?(\/.*)?$/i;
const SECURE_FORM: Partial<Record<string, string>> = { 'http:': 'https:', 'ws:': 'wss:' };

const schemeMatches = (scheme: string, { protocol }: URL) => [scheme, SECURE_FORM[scheme]].includes(protocol);

function portMatches(port: string | undefined, url: URL): boolean {
  if (port === undefined) return url.port === '';
  return port === '*' || port === (url.port || (url.protocol.endsWith('s:') ? '443' : '80'));
}

/** As CSP Level 3 matches a URL with one source expression. `self` is the address of the page or the worker. */
export function sourceMatches(source: string, url: URL, self: URL): boolean {
  const lower = source.toLowerCase();
  if (/^[a-z][a-z\d+.-]*:$/.test(lower)) return schemeMatches(lower, url);
  // Only its scheme allows a blob.
  if (url.protocol === 'blob:') return false;
  if (lower === '*') return true;
  if (lower === "'self'") return url.host === self.host && (self.protocol === 'http:' || url.protocol.endsWith('s:'));

  const [, scheme = self.protocol, host, port, path = '/'] = HOST_SOURCE.exec(source) ?? [];
  if (host === undefined || !schemeMatches(scheme.toLowerCase(), url) || !portMatches(port, url)) return false;
  const name = host.toLowerCase();
  const hostMatches = name.startsWith('*') ? url.hostname.endsWith(name.slice(1)) : url.hostname === name;
  return hostMatches && (path.endsWith('/') ? url.pathname.startsWith(path) : url.pathname === path);
}
