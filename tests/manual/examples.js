// Hands each of the manual's examples to the test that runs it.
import { PAGES } from './pages.js';

/** An example is of the first kind that matches its language, a line break and its text. */
const KINDS = {
  commands: /^sh\n/,

  'worker script': /^js\nimport '\S+\/worker\.js';\n$/,
  'own transport': /^js\n.*\bTransportError\b|^html\n.*\btransport="/s,
  'event detail': /^js\n\{/,
  script: /^js\n/,
  widget: /^html\n.*<sotto-chat/s,
  'polyfill tag': /^html\n.*polyfill\.js/,
  styles: /^css\n/,

  'Prosody settings': /^lua\n/,
  'content security policy': /^\n.*default-src/,
  'headers file': /^\n\/sotto\/\*/,

  chats: /^csv\n.*\breference\b/,
  glossary: /^csv\n.*Do not translate/,
  memory: /^csv\nen,de\n/,
  'glossary shapes': /^text\n.*"parcel"/,
  'contrastive cases': /^text\n.*"want"/s,

  'product row': /^json\n.*"description"/s,
  'model input': /^\n.*<turn>/,
  explanation: /^\n.*\n +origin /,
  'glossary error': /^\n\S+\.csv: row /,
  'fault of a site': /^\nFault: /,
  'message to an agent': /^\n.*\n\n> /,
  'models folder': /^\nmodels\/\n/,
  // It is a drawing, with nothing to run.
  diagram: /^\n.*→/,
};

export const EXAMPLES = PAGES.flatMap(({ examples }) => examples).map((example) => ({
  ...example,
  kind: Object.keys(KINDS).find((kind) => KINDS[kind].test(`${example.language}\n${example.text}`)),
}));

/** All of one kind, in the manual's order. */
export function examples(kind) {
  const found = EXAMPLES.filter((example) => example.kind === kind);
  if (found.length === 0) throw new Error(`The manual has no example of the kind '${kind}'`);
  return found;
}

/** The text of the only one of its kind. */
export function example(kind) {
  const [first, second] = examples(kind);
  if (second) throw new Error(`${second.place} is a second example of the kind '${kind}', which no test runs`);
  return first.text;
}
