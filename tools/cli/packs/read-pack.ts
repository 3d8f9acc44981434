import { join } from 'node:path';
import { MANIFEST, SHARD_NAME, type Manifest } from '../../../web/src/host/model-folder.js';
import { DiskFolder } from '../../../web/src/node/disk-folder.js';

function parseManifest(text: string, name: string): Manifest {
  const manifest = JSON.parse(text) as Manifest;
  // These names become paths that are written to.
  if (manifest.name !== name) throw new Error(`it names the pack '${manifest.name}'`);
  const odd = manifest.shards.find(({ file }) => !SHARD_NAME.test(file));
  if (odd) throw new Error(`'${odd.file}' is not a shard's name`);
  return manifest;
}

/** Hands each file of an installed pack to `visit`, and throws if one is missing or damaged. */
export async function readPack(
  models: string,
  name: string,
  visit?: (file: string, data: string | Uint8Array) => void,
): Promise<void> {
  const folder = new DiskFolder(models);
  const text = await folder.document(`${name}/${MANIFEST}`, (document) => document);
  let manifest: Manifest;
  try {
    manifest = parseManifest(text, name);
  } catch (error) {
    throw new Error(`${join(models, name, MANIFEST)} is damaged`, { cause: error });
  }
  for (const shard of manifest.shards) {
    const bytes = await folder.shard(name, shard);
    visit?.(shard.file, bytes);
  }
  visit?.(MANIFEST, text);
}
