import type { CompiledEngine } from '../host/engine-build.js';
import type { Reply, Request } from '../protocol.js';

/** The page compiles the engine while the worker starts, and sends it after `start`. */
export type ToWorker = { type: 'start'; models: string } | { type: 'engine'; compiled: CompiledEngine } | Request;

/** `lock` names a Web Lock that the worker holds until it dies, if the browser gave it one. */
export type FromWorker = { type: 'ready'; lock?: string } | Reply;
