/** How the library reaches its host in Node: in process. Paths here start from dist/node/. */
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { SottoError } from '../errors.js';
import { Dispatcher } from '../host/dispatcher.js';
import { downloadAtMost } from '../host/download.js';
import { compileEngine } from '../host/engine-build.js';
import { Host } from '../host/host.js';
import type { LazyParts } from '../host/lazy-parts.js';
import { INDEX } from '../host/model-folder.js';
import { WebFolder } from '../host/web-folder.js';
import type { Channel, ChannelListener, Settings } from '../protocol.js';
import { DiskFolder, readFileAtMost } from './disk-folder.js';

/** A bundler for servers would take a spelt-out address for a file to import. */
const inPackage = (path: string, base = import.meta.url) => new URL(`../../${path}`, base);

/** The folder that holds the starter pack, and is never written to. */
export const shippedModels = () => fileURLToPath(inPackage('models'));
export const STARTER = 'starter';

/** Where packs are added by default. In a checkout it is the demo's folder. The package has no Makefile. */
export function ownModels(): string {
  const inCheckout = existsSync(inPackage('Makefile'));
  return inCheckout ? fileURLToPath(inPackage('build/models')) : resolve('sotto-models');
}

export function defaultModels(): string {
  return existsSync(join(ownModels(), INDEX)) ? ownModels() : shippedModels();
}

/** A browser's `assets` mean nothing here. */
export const locateModels: (models?: string, assets?: string) => URL = (models = defaultModels()) =>
  locate(models, 'models');

export function locate(address: string, option: string): URL {
  if (!/^(https?|file|data|blob):/i.test(address)) return pathToFileURL(address);
  if (URL.canParse(address)) return new URL(address);
  throw new SottoError('invalid-argument', `${option} is not a URL: ${address}`);
}

export function readAtMost(url: URL, limit: number, signal?: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
  return url.protocol === 'file:' ? readFileAtMost(fileURLToPath(url), limit) : downloadAtMost(url, limit, signal);
}

const LAZY_PARTS: LazyParts = {
  glossaryReader: () => import('../glossary/read-glossary.js'),
  languageDetector: () => import('../host/language-detector.js'),
};

export async function readEngine(file: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await readFile(inPackage(`dist/web/${file}`)));
}

export function createHost({ models, simd }: Settings): Host {
  const url = new URL(models);
  const folder = url.protocol === 'file:' ? new DiskFolder(fileURLToPath(url)) : new WebFolder(url);
  return new Host(compileEngine(simd, readEngine), readEngine, folder, LAZY_PARTS);
}

export function openChannel(settings: Settings, { receive }: ChannelListener): Channel {
  return new Dispatcher(createHost(settings), receive, setImmediate);
}
