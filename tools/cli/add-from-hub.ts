import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describeError } from '../../web/src/errors.js';
import { MANIFEST } from '../../web/src/host/model-folder.js';
import { readIfPresent, sha256, writeFile } from './files.js';
import { HubModel, isRefusal } from './hub-model.js';
import type { Importer, ImportOptions } from './importer.js';
import { installPack } from './install-pack.js';
import { listPacks } from './read-index.js';
import { readPack } from './read-pack.js';

/** Lies beside the manifest, and says what it was made from. */
const RECEIPT = 'source.json';

function receipt(pack: string, recipe: object, revision: unknown): string {
  const manifest = sha256(readIfPresent(join(pack, MANIFEST)) ?? new Uint8Array());
  return `${JSON.stringify({ ...recipe, manifest, revision }, null, 2)}\n`;
}

/** The hashes of the hub's files that the pack was made from, if it is installed, whole and made by this recipe. */
async function installedRevision(models: string, name: string, recipe: object): Promise<unknown> {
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

/** Returns whether anything changed. A pack that is up to date costs one request, and is kept if that fails. */
export async function addFromHub(
  repo: string,
  models: string,
  importer: Importer,
  choices: Omit<ImportOptions, 'origin'>,
): Promise<boolean> {
  const options = { ...choices, origin: `https://huggingface.co/${repo}` };
  const recipe = { ...options, importer: importer.version };
  const installed = await installedRevision(models, options.name, recipe);

  const model = new HubModel(repo);
  const files = await model.list().catch((error: unknown) => {
    if (!installed) {
      const hint = isRefusal(error) ? '. Check the name, and set HF_TOKEN for a private model' : '';
      throw new Error(`${repo} is not a folder, and the hub did not list it${hint}`, { cause: error });
    }
    console.error(`The hub could not be asked for a newer ${repo}: ${describeError(error)}`);
  });
  if (!files) return false;
  const revision = Object.fromEntries(files.map(({ path, oid, lfs }) => [path, lfs?.oid ?? oid]));
  if (JSON.stringify(revision) === JSON.stringify(installed)) return false;

  return installPack(models, importer, async (pack, scratch) => {
    const folder = join(scratch, repo);
    mkdirSync(folder, { recursive: true });
    for (const file of files) await model.download(file, folder);
    importer.writePack(folder, pack, options);
    writeFile(join(pack, RECEIPT), receipt(pack, recipe, revision));
  });
}
