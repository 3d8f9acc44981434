import { INDEX } from '../../../web/src/host/model-folder.js';
import type { Page } from './page.js';
import { governing, hasKeyword, sourceMatches, type Action, type Directive } from './policy.js';
import { fault, warning, type Finding } from './report.js';
import { ENTRY, WORKER } from './scripts.js';

/** Something that Sotto does, and that a content security policy can forbid. */
interface Need {
  action: Action;
  what: string;
  /** Most chats are translated without it. */
  optional?: boolean;
  isAllowed: (directive: Directive) => boolean;
  fix: (directive: Directive) => string;
}

/** Where Sotto's files are. */
export interface Layout {
  folder: URL;
  models: URL;
}

/** The fix goes into the narrowest directive, so that it allows nothing else. */
function adding(source: string, narrowest: string) {
  return ({ name }: Directive) =>
    name.startsWith(narrowest)
      ? `Add ${source} to the policy's ${name}.`
      : `Add ${source} to a new ${narrowest} in the policy, after the sources that ${name} has.`;
}

function reaching(action: 'script' | 'worker' | 'connect', url: URL, self: URL): Need {
  const isBlob = url.protocol === 'blob:';
  const source = isBlob ? 'blob:' : url.origin === self.origin ? "'self'" : url.origin;
  return {
    action,
    what: isBlob ? 'the blob that starts the worker' : url.href,
    // 'strict-dynamic' trusts whatever a running script loads.
    isAllowed: (directive) =>
      (action !== 'connect' && hasKeyword(directive, 'strict-dynamic')) ||
      directive.sources.some((candidate) => sourceMatches(candidate, url, self)),
    fix: adding(source, `${action}-src`),
  };
}

const COMPILING: Need = {
  action: 'compile',
  what: 'WebAssembly, so nothing is translated',
  isAllowed: (directive) => hasKeyword(directive, 'wasm-unsafe-eval') || hasKeyword(directive, 'unsafe-eval'),
  fix: adding("'wasm-unsafe-eval'", 'script-src'),
};

const TRUSTED_TYPES: Need = {
  action: 'name a policy',
  what: "Sotto's Trusted Types policy",
  isAllowed: ({ sources }) => sources.includes('sotto') || sources.includes('*'),
  fix: adding('sotto', 'trusted-types'),
};

/** The tag's nonce also covers the scripts that it imports. Without one, 'strict-dynamic' refuses a tag in the HTML. */
function loadingScripts({ url, script }: Page, folder: URL): Need[] {
  return [ENTRY, 'chunk-*.js'].map((file) => {
    const byAddress = reaching('script', new URL(file, folder), url);
    const needsNonce = (directive: Directive) => script !== undefined && hasKeyword(directive, 'strict-dynamic');
    return {
      ...byAddress,
      isAllowed: (directive) =>
        (script?.nonce !== undefined && directive.sources.includes(`'nonce-${script.nonce}'`)) ||
        (!needsNonce(directive) && byAddress.isAllowed(directive)),
      fix: (directive) =>
        needsNonce(directive) ? "Give Sotto's script tag the policy's nonce." : byAddress.fix(directive),
    };
  });
}

function workerNeeds({ folder, models }: Layout, self: URL): Need[] {
  return [
    reaching('connect', new URL(INDEX, models), self),
    { ...reaching('script', new URL('language-detector.js', folder), self), optional: true },
    // The page compiles the engine. The worker does so only where the faster build turns out to be wrong.
    { ...COMPILING, what: "the engine's fallback build", optional: true },
  ];
}

function judge(owner: URL, policies: string[], needs: Need[]): Finding[] {
  return policies.flatMap((policy) =>
    needs.flatMap(({ action, what, optional, isAllowed, fix }) => {
      const directive = governing(policy, action);
      if (!directive || isAllowed(directive)) return [];
      return (optional ? warning : fault)(
        `The content security policy of ${owner.href} blocks ${what}`,
        fix(directive),
      );
    }),
  );
}

/**
 * A worker on the page's origin obeys `workerPolicies`, which came with its script. One on another origin is started
 * from a blob, and inherits the page's.
 */
export function checkPolicies(page: Page, layout: Layout, workerPolicies: string[]): Finding[] {
  const script = new URL(WORKER, layout.folder);
  const worker = page.workerUrl ?? script;
  const needs = [
    ...loadingScripts(page, layout.folder),
    COMPILING,
    reaching('worker', worker, page.url),
    ...[new URL('engine-plain.wasm', layout.folder), ...page.services].map((url) => reaching('connect', url, page.url)),
    TRUSTED_TYPES,
  ];
  if (worker.origin === page.url.origin) {
    // The owner's script may import the worker's own, and a worker's static imports obey the page's policy.
    if (page.workerUrl) needs.push({ ...reaching('worker', script, page.url), optional: true });
    return [...judge(page.url, page.policies, needs), ...judge(worker, workerPolicies, workerNeeds(layout, worker))];
  }
  const blob = reaching('worker', new URL(`blob:${page.url.origin}/`), page.url);
  return judge(page.url, page.policies, [...needs, blob, ...workerNeeds(layout, page.url)]);
}
