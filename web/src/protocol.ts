/** The messages between the library and the host of the engine. In browsers they cross into the worker. */
import type { MessageInContext } from './context.js';
import type { ErrorCode, SottoError } from './errors.js';
import type { Progress } from './monitor.js';
import type { Availability, EngineInfo } from './options.js';

export interface Settings {
  /** An absolute URL that ends in a slash. */
  models: string;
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
}

/** The languages of a glossary's columns that say no more than "source" or "target". */
export interface Sides {
  source?: string;
  target?: string;
}

/** A `Blob` crosses into the worker without a copy, so every call can repeat it, as it repeats its claim. */
export interface GlossaryFile {
  /** For errors. */
  name: string;
  content: Blob;
  sides: Sides;
}

export const MAX_TERM_LENGTH = 200;

export interface Opened {
  /** For each direction, the language in between. */
  via: (string | null)[];
  inputQuota: number;
}

/** What a translation may have lost. */
export type Warning = 'number' | 'negation' | 'term' | 'incomplete';

export interface Result {
  text: string;
  warnings: Warning[];
  confidence: number;
  tokens: number;
}

/** `direction` is an index into the claim's directions. */
export type Call =
  | { method: 'availability'; direction: Direction }
  | { method: 'open'; claim: Claim }
  | { method: 'readGlossary'; claim: Claim; glossary: GlossaryFile }
  | {
      method: 'translate';
      claim: Claim;
      direction: number;
      message: MessageInContext;
      stream: boolean;
      glossary: GlossaryFile | undefined;
      names: string[];
    }
  | { method: 'finishedLength'; claim: Claim; language: string; text: string }
  | { method: 'inspect' };

export interface Answers {
  availability: Availability;
  open: Opened;
  readGlossary: undefined;
  translate: Result;
  finishedLength: number;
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
