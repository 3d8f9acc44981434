/** How the library reaches its host in Node: in process. Paths here start from dist/node/. */
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { SottoError } from '../errors.js';
import { Dispatcher } from '../host/dispatcher.js';
import { compileEngine } from '../host/engine-build.js';
import { Host } from '../host/host.js';
import { WebFolder } from '../host/web-folder.js';
import type { Channel, ChannelListener, Settings } from '../protocol.js';
import { DiskFolder } from './disk-folder.js';

/** In a checkout, the folder that `make demo` fills. The package has no Makefile. */
export function defaultModels(): string {
  const inCheckout = existsSync(new URL('../../Makefile', import.meta.url));
  return inCheckout ? fileURLToPath(new URL('../../build/models', import.meta.url)) : resolve('sotto-models');
}

export function locateModels(models = defaultModels()): URL {
  if (!/^(https?|file):/i.test(models)) return pathToFileURL(models);
  if (URL.canParse(models)) return new URL(models);
  throw new SottoError('invalid-argument', `models is not a URL: ${models}`);
}

export async function readEngine(file: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await readFile(new URL(`../web/${file}`, import.meta.url)));
}

export function createHost({ models, simd }: Settings): Host {
  const url = new URL(models);
  const folder = url.protocol === 'file:' ? new DiskFolder(fileURLToPath(url)) : new WebFolder(url);
  return new Host(compileEngine(simd, readEngine), readEngine, folder);
}

export function openChannel(settings: Settings, { receive }: ChannelListener): Channel {
  return new Dispatcher(createHost(settings), receive, setImmediate);
}
