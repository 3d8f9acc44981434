import { startLineProcess } from './line-process.js';
import type { Pack } from './pack.js';
import { inCheckout } from './paths.js';
import { timed } from './race.js';
import { FROM, TO } from './workload.js';

/** A `sotto translate` that stays running, and is timed from a line in to a line out. */
export function startCommand(pack: Pack, name: string, options: string[]) {
  const command = [inCheckout('dist/node/cli.js'), 'translate', '--from', FROM, '--to', TO, '--models', pack.models];
  const { ask, close } = startLineProcess(name, process.execPath, [...command, ...options]);
  return { name, close, translate: (text: string) => timed(() => ask(text)) };
}
