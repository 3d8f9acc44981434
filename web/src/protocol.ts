/** The messages between the library and the host of the engine. In browsers they cross into the worker. */
import type { MessageInContext } from './context.js';
import type { ErrorCode, SottoError } from './errors.js';
import type { Explanation } from './explanation.js';
import type { Progress } from './monitor.js';
import type { Availability, Device, EngineInfo, Quality } from './options.js';

export interface Settings {
  /** An absolute URL that ends in a slash. */
  models: string;
  /** The same, if it was given. */
  assets?: string;
  workerUrl?: string;
  cache?: boolean;
  simd: 'auto' | 'plain';
}

export interface Direction {
  from: string;
  to: string;
}

/** One instance's need for packs. Every call repeats it, so a new host can take over from one that died. */
export interface Claim {
  id: number;
  directions: Direction[];
  device?: Device | 'auto';
}

/** The languages of a glossary's columns that say no more than "source" or "target". */
export interface Sides {
  source?: string;
  target?: string;
}

export const DATA_KINDS = ['glossary', 'memory', 'reranker'] as const;

/** A `Blob` crosses into the worker without a copy, so every call can repeat it, as it repeats its claim. */
export interface DataFile {
  kind: (typeof DATA_KINDS)[number];
  /** For errors. */
  name: string;
  content: Blob;
  sides: Sides;
}

export const MAX_TERM_LENGTH = 200;

export interface Opened {
  /** For each direction, its legs, with the tags that their packs use. */
  routes: Direction[][];
  inputQuota: number;
}

/** What a translation may have lost. */
export type Warning = 'number' | 'negation' | 'term' | 'incomplete';

export interface Result {
  text: string;
  warnings: Warning[];
  confidence: number;
  tokens: number;
  device: Device;
  alternatives: string[];
  explanation?: Explanation[];
}

/** A text's language, and how many of its words speak for that. */
export interface Evidence {
  language: string;
  words: number;
}

/** A language that can be translated to and from the one asked about, with the size of the packs for that. */
export interface Offer {
  language: string;
  bytes: number;
}

/** `direction` is an index into the claim's directions. */
export type Call =
  | { method: 'availability'; direction: Direction }
  | { method: 'open'; claim: Claim }
  | { method: 'readFiles'; claim: Claim; files: DataFile[] }
  | {
      method: 'translate';
      claim: Claim;
      direction: number;
      message: MessageInContext;
      stream: boolean;
      quality: Quality;
      explain: boolean;
      files: DataFile[];
      names: string[];
    }
  | { method: 'finishedLength'; claim: Claim; language: string; text: string }
  | { method: 'identify'; text: string; expected: string }
  | { method: 'offers'; language: string }
  | { method: 'inspect' };

export interface Answers {
  availability: Availability;
  open: Opened;
  readFiles: undefined;
  translate: Result;
  finishedLength: number;
  identify: Evidence | null;
  offers: Offer[];
  inspect: EngineInfo;
}

export type Request =
  { type: 'call'; id: number; call: Call } | { type: 'abort'; id: number } | { type: 'release'; claim: number };

export type Reply =
  | { type: 'answer'; id: number; answer: Answers[Call['method']] }
  | { type: 'error'; id: number; code: ErrorCode; message: string }
  | { type: 'progress'; id: number; progress: Progress }
  | { type: 'text'; id: number; text: string };

/** A way to one running host. */
export interface Channel {
  send(request: Request): void;
  close(): void;
}

export interface ChannelListener {
  receive: (reply: Reply) => void;
  /** The host did not start, or is gone. */
  fail: (error: SottoError) => void;
}
