import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { INDEX, MANIFEST } from '../../../web/src/host/model-folder.js';
import { defaultModels, ownModels, shippedModels, STARTER } from '../../../web/src/node/platform.js';
import { languageTag } from '../add/firefox-files.js';
import { addFromFolder, holdsModel } from '../add/from-folder.js';
import { addLanguage } from '../add/language.js';
import { registryAddress } from '../add/registry.js';
import { copyPack } from '../packs/copy-pack.js';
import { Importer } from '../packs/importer.js';
import type { Outcomes } from '../packs/install-pack.js';
import { DIRECTION_OPTIONS, MODELS_OPTION, parse, REGISTRY_OPTION, requireOne, UsageError } from '../usage.js';

/** A language, a script and a region. BCP 47 allows more, by which my-model would be Burmese. */
const LANGUAGE = /^[a-z]{2,3}([-_][a-z]{4})?([-_]([a-z]{2}|\d{3})([-_]\w+)*)?$/i;
const HUB_NAME = /^\w[\w.-]*(\/\w[\w.-]*)?$/;
/** It names a folder, and is part of addresses. */
const PACK_NAME = /^[a-z\d][\w.-]*$/i;

function requireLanguageTag(tag: string): void {
  try {
    Intl.getCanonicalLocales(tag);
  } catch {
    throw new UsageError(`'${tag}' is not a language tag such as de or pt-BR`);
  }
}

function requirePackName(name: string): string {
  if (PACK_NAME.test(name) && name !== INDEX) return name;
  throw new UsageError(`'${name}' cannot name a pack. Give --name with letters, digits, '.', '_' and '-'`);
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parse(args, {
    ...MODELS_OPTION,
    ...DIRECTION_OPTIONS,
    ...REGISTRY_OPTION,
    name: { type: 'string' },
    licence: { type: 'string' },
    tier: { type: 'string' },
  });
  const what = requireOne(positionals, 'model: a language, a Hugging Face name or a folder');
  const { models = ownModels(), licence = '', from = '', to = '', tier } = values;
  const isFolder = statSync(what, { throwIfNoEntry: false })?.isDirectory();
  // A site may well have a folder named fr, with its French pages.
  const language = LANGUAGE.test(what) && !(isFolder && holdsModel(what)) ? languageTag(what) : undefined;

  const pack = what === STARTER && !isFolder ? join(shippedModels(), STARTER) : resolve(what);
  // The default folder goes on serving what was the default before it.
  if (values.models === undefined && defaultModels() !== models && what !== STARTER) {
    await copyPack(STARTER, shippedModels(), models, await Importer.start());
  }

  let outcomes: Outcomes;
  if (existsSync(join(pack, MANIFEST)) && !holdsModel(pack)) {
    if (from || tier || licence || values.name)
      throw new UsageError(`${what} is a pack already, and is added as it is`);
    outcomes = await copyPack(basename(pack), dirname(pack), models, await Importer.start());
  } else if (language) {
    if (from || to) throw new UsageError('A language takes no --from and --to: it is added to and from English');
    const name = requirePackName(values.name ?? 'firefox');
    const choices = { name, licence, tier, registry: registryAddress(values.registry) };
    outcomes = await addLanguage(language, models, await Importer.start(), choices);
  } else {
    if (!isFolder && !HUB_NAME.test(what)) throw new Error(`${what} is neither a folder nor a Hugging Face name`);
    if (tier) throw new UsageError(`--tier is for a language, which ${what} is not`);
    if (!from !== !to) throw new UsageError('Give both --from and --to, or neither');
    for (const tag of [from, to].filter(Boolean)) requireLanguageTag(tag);
    const name = requirePackName(values.name ?? basename(resolve(what)).replace(/[^\w.-]+/g, '-'));
    const add = isFolder ? addFromFolder : (await import('../add/from-hub.js')).addFromHub;
    outcomes = await add(what, models, await Importer.start(), { name, licence, from, to });
  }
  for (const [name, changed] of outcomes) {
    console.log(changed ? `Added ${name} to ${models}` : `${name} is already in ${models}`);
  }
}
