import { FORMALITIES } from '../context.js';
import type { Languages } from '../history.js';
import { DEVICE_CHOICES, QUALITIES, type CreateOptions, type EngineOptions } from '../options.js';
import { complain } from './complain.js';
import { given, startingLanguages } from './languages.js';
import { ownWordsText, type OwnWords } from './words/launcher.js';
import { readOwnWords } from './words/own-words.js';

const HISTORY_DAYS = 30;

/** The element's attributes, as docs/widget.md describes them. */
export interface Settings {
  languages: Languages;
  /** The shopper's language, if the page has set it. */
  pinned: string | undefined;
  engine: EngineOptions;
  style: Pick<CreateOptions, 'quality' | 'formality' | 'device'>;
  /** The addresses of the owner's files. */
  files: Record<'glossary' | 'memory' | 'reranker', string | undefined>;
  context: boolean;
  explain: boolean;
  /** A name, or JSON. */
  product: string | undefined;
  /** For how long the history is kept. 0 if it is not stored. */
  historyDays: number;
  logo: string | undefined;
  /** In the shop's language. */
  openers: Record<'greeting' | 'quickReplies', string | undefined>;
  words: OwnWords;
  /** The attributes that choose and set up a transport, by name. Undefined if there are none. */
  transport: Record<string, string> | undefined;
}

let own = { json: '{}', words: {} };

export function readSettings(element: Element): Settings {
  const text = (name: string) => given(element, name);
  const oneOf = <const Choice extends string>(name: string, choices: readonly Choice[], ifWrong?: Choice) => {
    const value = text(name);
    const choice = choices.find((one) => one === value?.toLowerCase());
    if (choice || !value) return choice;
    complain(`${name} is "${value}", but must be one of ${choices.join(', ')}`);
    return ifWrong;
  };
  // Whoever mistypes this one meant to store less.
  const storage = oneOf('storage', ['all', 'model', 'none'], 'none') ?? 'all';
  // An empty one counts. It is a template's missing value, and to ignore it would leave messages with nobody.
  const transport = element.getAttributeNames().filter((name) => /^(chatwoot-|xmpp-|bot-|transport$)/.test(name));
  const json = ownWordsText(element);
  if (json !== own.json) own = { json, words: readOwnWords(json) };
  return {
    languages: startingLanguages(element),
    pinned: text('customer-language'),
    engine: {
      models: text('models'),
      assets: text('assets'),
      workerUrl: text('worker-url'),
      cache: storage !== 'none',
    },
    style: {
      device: oneOf('device', DEVICE_CHOICES),
      quality: oneOf('quality', QUALITIES),
      formality: oneOf('formality', FORMALITIES),
    },
    files: { glossary: text('glossary'), memory: text('memory'), reranker: text('reranker') },
    context: oneOf('context', ['on', 'off']) !== 'off',
    explain: element.hasAttribute('explain'),
    product: text('product'),
    historyDays: storage === 'all' ? readDays(text('history-days')) : 0,
    logo: text('logo'),
    openers: { greeting: text('greeting'), quickReplies: text('quick-replies') },
    words: own.words,
    transport: transport[0] ? Object.fromEntries(transport.map((name) => [name, text(name) ?? ''])) : undefined,
  };
}

function readDays(value: string | undefined): number {
  const days = Number(value ?? HISTORY_DAYS);
  if (days >= 0 && Number.isFinite(days)) return days;
  complain(`history-days is "${String(value)}", but must be a number of days`);
  return HISTORY_DAYS;
}
