import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readJson } from './folders.js';
import { DIST } from './paths.js';

/** The files that a script of dist/web was made from. One that only joins others has no source map. */
export function sourcesOf(script) {
  const map = join(DIST, 'web', `${script}.map`);
  return existsSync(map) ? readJson(map).sources : [];
}

/** The transport that a script belongs to, if any. */
export const transportOf = (script) => /src\/transports\/(\w+)\//.exec(sourcesOf(script).join())?.[1];
