import { join } from 'node:path';
import { INDEX, type Index } from '../../../web/src/host/model-folder.js';
import { readIfPresent } from '../files.js';

/** Empty for a folder with no packs. */
export function readIndexText(models: string): string {
  return new TextDecoder().decode(readIfPresent(join(models, INDEX)));
}

export function listPacks(models: string): Index['packs'] {
  const text = readIndexText(models);
  try {
    return text ? (JSON.parse(text) as Index).packs.map((pack) => ({ ...pack, directions: [...pack.directions] })) : [];
  } catch (error) {
    throw new Error(`${join(models, INDEX)} is not an index of packs`, { cause: error });
  }
}
