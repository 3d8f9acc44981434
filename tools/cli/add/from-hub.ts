import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describeError } from '../../../web/src/errors.js';
import type { Choices, Importer } from '../packs/importer.js';
import { installPacks, type Outcomes, type WritePack } from '../packs/install-pack.js';
import { HubModel } from './hub-model.js';
import { installedRevision, writeReceipt } from './receipt.js';
import { isRefusal } from './retry.js';

/** A pack that is up to date costs one request, and is kept if that fails. */
export async function addFromHub(
  repo: string,
  models: string,
  importer: Importer,
  choices: Choices,
): Promise<Outcomes> {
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
  const unchanged = new Map([[options.name, false]]);
  if (!files) return unchanged;
  const revision = Object.fromEntries(files.map(({ path, oid, lfs }) => [path, lfs?.oid ?? oid]));
  if (JSON.stringify(revision) === JSON.stringify(installed)) return unchanged;

  const write: WritePack = async (pack, scratch) => {
    const folder = join(scratch, repo);
    mkdirSync(folder, { recursive: true });
    for (const file of files) await model.download(file, folder);
    importer.writePack(folder, pack, options);
    writeReceipt(pack, recipe, revision);
  };
  return installPacks(models, importer, new Map([[options.name, write]]));
}
