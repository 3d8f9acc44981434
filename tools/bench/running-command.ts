import { startLineProcess } from './line-process.js';
import type { Pack } from './pack.js';
import { CLI } from './paths.js';
import { timed } from './race.js';

/** A `sotto translate` that stays running, and is timed from a line in to a line out. */
export function startCommand(pack: Pack, name: string, ...options: string[]) {
  const { ask, close } = startLineProcess(name, process.execPath, [CLI, 'translate', ...pack.options, ...options]);
  return { name, close, translate: (text: string) => timed(() => ask(text)) };
}
