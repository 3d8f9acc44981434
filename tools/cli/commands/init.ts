import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defaultModels, STARTER } from '../../../web/src/node/platform.js';
import { copyPack } from '../copy-pack.js';
import { Importer } from '../importer.js';
import { listPacks } from '../read-index.js';
import { readFolder, SiteFiles } from '../site-files.js';
import { MODELS_OPTION, parse, requireOne } from '../usage.js';

const snippet = (root: string) => `<script type="module" src="${root}sotto/sotto.js"></script>
<sotto-chat shop-language="en"></sotto-chat>`;

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sotto</title>
${snippet('')}
</html>
`;

/** `part` is a folder of dist/. */
const shipped = (part: string) => readFolder(fileURLToPath(new URL(`../${part}`, import.meta.url)));

function writeScriptsAndPages(folder: string, demo: boolean): void {
  const site = new SiteFiles(folder);
  const scripts = new Map(shipped('web').map(([file, bytes]) => [`sotto/${file}`, bytes]));
  for (const [path, bytes] of scripts) site.write(path, bytes);
  site.prune((path) => /^sotto\/[\w.-]+$/.test(path) && !scripts.has(path));

  for (const [path, bytes] of demo ? shipped('demo') : []) {
    if (site.isOwners(path)) console.error(`Kept your ${join(folder, path)}, and left out the demo's.`);
    else site.write(path, bytes);
  }
  if (!site.has('index.html')) site.write('index.html', Buffer.from(PAGE));
  site.saveRecord();
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parse(args, { ...MODELS_OPTION, demo: { type: 'boolean', default: false } });
  const folder = requireOne(positionals, 'folder to write into');
  const source = values.models ?? defaultModels();
  const target = join(folder, 'sotto', 'models');
  const names = listPacks(source).map(({ name }) => name);
  if (values.models !== undefined && names.length === 0) throw new Error(`${source} has no packs`);

  // Packs that only the site has stay there. Unasked, the starter must not take their place as the last one added.
  const has = listPacks(target).map(({ name }) => name);
  const wantsStarter = values.models !== undefined || has.length === 0 || has.includes(STARTER);
  const importer = await Importer.start();
  for (const name of names) if (name !== STARTER || wantsStarter) await copyPack(name, source, target, importer);
  writeScriptsAndPages(folder, values.demo);
  console.log(`Wrote ${join(folder, 'sotto')}. Put this into your pages:\n\n${snippet('/')}\n`);
}
