interface Policy {
  createHTML(html: string): unknown;
  /** TypeScript's DOM has no Trusted Types, and takes a string wherever one goes. */
  createScriptURL(url: string): string;
}

declare const trustedTypes: { createPolicy(name: string, rules: Policy): Policy };

let policy: Policy | undefined;

/**
 * Sotto's one Trusted Types policy. A page allows a name once, so the worker's address and Lit's templates share it:
 * the bundle makes Lit ask here. Neither ever holds text from a message or a page's data.
 */
export function sottoPolicy(): Policy {
  const asItIs: Policy = { createHTML: (html) => html, createScriptURL: (url) => url };
  try {
    return (policy ??= trustedTypes.createPolicy('sotto', asItIs));
  } catch {
    // The browser has no Trusted Types, or the page does not allow the name. Plain strings may still pass.
    return (policy = asItIs);
  }
}
