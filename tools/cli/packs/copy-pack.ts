import { join } from 'node:path';
import { writeFile } from '../files.js';
import { showProgress } from '../terminal/progress.js';
import type { Importer } from './importer.js';
import { installPacks, type Outcomes } from './install-pack.js';
import { readPack } from './read-pack.js';

/** From one models folder into another, checking each file on the way. */
export function copyPack(name: string, source: string, target: string, importer: Importer): Promise<Outcomes> {
  const copy = (pack: string) =>
    readPack(source, name, (file, data) => {
      writeFile(join(pack, file), data);
      showProgress(`Copying ${name}`);
    });
  return installPacks(target, importer, new Map([[name, copy]]));
}
