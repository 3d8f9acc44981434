import { join } from 'node:path';
import { readIfPresent, writeFile } from '../files.js';
import type { Choices, Importer } from '../packs/importer.js';
import { installPacks, type Outcomes, type WritePack } from '../packs/install-pack.js';
import { UsageError } from '../usage.js';
import { FirefoxFiles } from './firefox-files.js';
import { findFirefoxModels, type LocalModel } from './firefox-folder.js';

const MODEL_CARD = 'README.md';
const isHubLayout = (folder: string) => readIfPresent(join(folder, 'config.json'))?.includes('"model_type"') ?? false;

export function holdsModel(folder: string): boolean {
  return isHubLayout(folder) || findFirefoxModels(folder).length > 0;
}

function firefoxWriter({ folder, files }: LocalModel, importer: Importer, choices: Choices): WritePack {
  return async (pack, scratch) => {
    const unpacked = new FirefoxFiles(scratch);
    for (const [role, name] of files) {
      const path = join(folder, name);
      await unpacked.add(role, path, path).catch((error: unknown) => {
        throw new Error(path, { cause: error });
      });
    }
    writeFile(join(scratch, MODEL_CARD), readIfPresent(join(folder, MODEL_CARD)) ?? '');
    unpacked.writePack(importer, pack, { ...choices, origin: '' });
  };
}

/** Each of several Firefox models becomes a pack, with its direction added to the name. */
export function addFromFolder(folder: string, models: string, importer: Importer, choices: Choices): Promise<Outcomes> {
  const found = isHubLayout(folder) ? [] : findFirefoxModels(folder);
  const writers = new Map<string, WritePack>();
  if (found.length === 0) {
    writers.set(choices.name, (pack) => importer.writePack(folder, pack, { ...choices, origin: '' }));
  }
  const several = found.length > 1;
  if (several && choices.from) throw new UsageError(`--from and --to need one model, and ${folder} has several`);
  for (const model of found) {
    const { from, to } = choices.from ? choices : model;
    const name = several ? `${choices.name}-${from}-${to}` : choices.name;
    if (several && (!from || writers.has(name))) {
      const path = join(model.folder, model.files.get('model') ?? '');
      throw new Error(`${path} does not name a direction of its own. Add it from a folder with no other model`);
    }
    writers.set(name, firefoxWriter(model, importer, { ...choices, name, from, to }));
  }
  return installPacks(models, importer, writers);
}
