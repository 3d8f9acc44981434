// A receipt lies beside a downloaded pack's manifest, and says what the pack was made from.
import { join } from 'node:path';
import { MANIFEST } from '../../../web/src/host/model-folder.js';
import { readIfPresent, sha256, writeFile } from '../files.js';
import { listPacks } from '../packs/read-index.js';
import { readPack } from '../packs/read-pack.js';

const RECEIPT = 'source.json';

function receipt(pack: string, recipe: object, revision: unknown): string {
  const manifest = sha256(readIfPresent(join(pack, MANIFEST)) ?? new Uint8Array());
  return `${JSON.stringify({ ...recipe, manifest, revision }, null, 2)}\n`;
}

/** `recipe` says how the pack was made, and `revision` from which version of the remote files. */
export function writeReceipt(pack: string, recipe: object, revision: unknown): void {
  writeFile(join(pack, RECEIPT), receipt(pack, recipe, revision));
}

/** The pack's revision, if it is installed, whole and made by this recipe. */
export async function installedRevision(models: string, name: string, recipe: object): Promise<unknown> {
  try {
    const text = String(readIfPresent(join(models, name, RECEIPT)));
    const { revision } = JSON.parse(text) as { revision: unknown };
    if (text !== receipt(join(models, name), recipe, revision)) return undefined;
    await readPack(models, name);
    return listPacks(models).some((pack) => pack.name === name) ? revision : undefined;
  } catch {
    return undefined;
  }
}
