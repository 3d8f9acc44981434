import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Index } from '../../../web/src/host/model-folder.js';
import { defaultModels, shippedModels, STARTER } from '../../../web/src/node/platform.js';
import { copyPack } from '../packs/copy-pack.js';
import { Importer } from '../packs/importer.js';
import { listPacks } from '../packs/read-index.js';
import { CHUNK_NAME, readFolder, SiteFiles } from '../site-files.js';
import { MODELS_OPTION, parse, requireOne } from '../usage.js';

const snippet = (root: string) => `<script type="module" src="${root}sotto/sotto.js"></script>
<sotto-chat shop-language="en"></sotto-chat>`;

const HOME = 'index.html';
const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sotto</title>
<p>This page shows the chat, whose button is in the corner. It translates when your browser's language is not the shop's.</p>
${snippet('')}
</html>
`;

/** `part` is a folder of dist/. */
const shipped = (part: string) => readFolder(fileURLToPath(new URL(`../${part}`, import.meta.url)));

function writeScripts(site: SiteFiles): void {
  const scripts = new Map(shipped('web').map(([file, bytes]) => [`sotto/${file}`, bytes]));
  // On a live site, no script may ask for a chunk that has yet to be written.
  const chunks = [...scripts].filter(([path]) => CHUNK_NAME.test(basename(path)));
  for (const [path, bytes] of new Map([...chunks, ...scripts])) site.write(path, bytes);
  site.prune((path) => path.startsWith('sotto/') && !scripts.has(path));
}

function writePages(site: SiteFiles, folder: string, wantsDemo: boolean): void {
  const demo = new Map(shipped('demo'));
  // A demo that is there must go on fitting the scripts. Unasked, none of its files that were deleted comes back.
  const hasDemo = [...demo.keys()].some((path) => path !== HOME && site.isOurs(path));
  if (wantsDemo || hasDemo) {
    for (const [path, bytes] of demo) {
      if (site.isOwners(path)) console.error(`Kept your ${join(folder, path)}, and left out the demo's.`);
      else if (wantsDemo || !site.wasDeleted(path)) site.write(path, bytes);
    }
    site.prune((path) => !path.startsWith('sotto/') && !demo.has(path));
  } else if (site.isOurs(HOME) || readdirSync(folder).every((name) => name === 'sotto' || name.startsWith('.'))) {
    // Anywhere else it could hide the shop's own home page, such as index.php.
    site.write(HOME, Buffer.from(PAGE));
  }
}

function report(folder: string, packs: Index['packs'], hasPage: boolean): string {
  const languages = new Set(packs.flatMap(({ directions }) => directions.flatMap(({ from, to }) => [from, to])));
  return `Wrote ${join(folder, 'sotto')}, with the languages ${[...languages].sort().join(', ')}. Put this into your pages:

${snippet('/')}

Messages reach you once you name a help desk or a bot there: see ${fileURLToPath(new URL('../../docs/transports.md', import.meta.url))}
${hasPage ? `To try it here: npx sotto serve ${folder}\n` : ''}Once it is uploaded: npx sotto check URL`;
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
  const site = new SiteFiles(folder);
  const importer = await Importer.start();
  // The default folder's starter is a copy, which may date from an earlier version of the package.
  const starterSource = values.models ?? shippedModels();
  for (const name of names.filter((name) => name !== STARTER || wantsStarter)) {
    await copyPack(name, name === STARTER ? starterSource : source, target, importer);
  }
  writeScripts(site);
  writePages(site, folder, values.demo);
  site.saveRecord();
  console.log(report(folder, listPacks(target), site.has(HOME)));
}
