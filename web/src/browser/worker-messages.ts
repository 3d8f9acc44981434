import type { CompiledEngine } from '../host/engine-build.js';
import type { Reply, Request } from '../protocol.js';
import type { CodeFiles } from './code-files.js';

/** The page compiles the engine while the worker starts, and sends it after `start`. */
export type ToWorker =
  | { type: 'start'; models: string; cache?: boolean; files: CodeFiles }
  | { type: 'engine'; compiled: CompiledEngine }
  | Request;

export type FromWorker =
  /** `lock` names a Web Lock that the worker holds until it dies, if the browser gave it one. */
  | { type: 'ready'; lock?: string }
  /** It may be ended, unless a call after `lastCall` is on its way. */
  | { type: 'idle'; lastCall: number }
  | Reply;
