import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { INDEX } from '../../../web/src/host/model-folder.js';
import { defaultModels } from '../../../web/src/node/platform.js';
import { Importer } from '../importer.js';
import { installPack } from '../install-pack.js';
import { DIRECTION_OPTIONS, MODELS_OPTION, parse, requireOne, UsageError } from '../usage.js';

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

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parse(args, {
    ...MODELS_OPTION,
    ...DIRECTION_OPTIONS,
    name: { type: 'string' },
    licence: { type: 'string' },
  });
  const what = requireOne(positionals, 'model: a Hugging Face name or a folder');
  const isFolder = statSync(what, { throwIfNoEntry: false })?.isDirectory();
  if (!isFolder && !HUB_NAME.test(what)) throw new Error(`${what} is neither a folder nor a Hugging Face name`);

  const { models = defaultModels(), licence = '', from = '', to = '' } = values;
  const { name = basename(resolve(what)).replace(/[^\w.-]+/g, '-') } = values;
  if (!PACK_NAME.test(name) || name === INDEX) {
    throw new UsageError(`'${name}' cannot name a pack. Give --name with letters, digits, '.', '_' and '-'`);
  }
  if (!from !== !to) throw new UsageError('Give both --from and --to, or neither');
  for (const tag of [from, to].filter(Boolean)) requireLanguageTag(tag);

  const importer = await Importer.start();
  const options = { name, licence, from, to };
  let changed: boolean;
  if (isFolder) {
    changed = await installPack(models, importer, (pack) => importer.writePack(what, pack, { ...options, origin: '' }));
  } else {
    const { addFromHub } = await import('../add-from-hub.js');
    changed = await addFromHub(what, models, importer, options);
  }
  console.log(changed ? `Added ${name} to ${models}` : `${name} is already in ${models}`);
}
