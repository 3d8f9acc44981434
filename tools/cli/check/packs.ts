import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { checkShard, decodeDocument } from '../../../web/src/host/file-checks.js';
import { INDEX, MANIFEST, type Index, type Manifest } from '../../../web/src/host/model-folder.js';
import { Importer } from '../packs/importer.js';
import { explainFailure } from './failures.js';
import type { Inspector } from './inspector.js';
import { fault } from './report.js';

/** Enough to find the packs. The importer validates the rest, as the engine would. */
const LISTING = v.object({ packs: v.array(v.object({ name: v.string() })) });

function readDocument<T>(inspector: Inspector, url: URL, parse: (text: string) => T): Promise<T | undefined> {
  return inspector.inspect(url, ({ bytes }) => {
    const text = decodeDocument(url.href, bytes);
    return validating(url, () => parse(text));
  });
}

function validating<T>(url: URL, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    throw new Error(`${url.href} is not valid`, { cause: error });
  }
}

/** What an index says of a pack, as far as a browser relies on it. */
function entry(index: string, pack: string) {
  const found = (JSON.parse(index) as Index).packs.find(({ name }) => name === pack);
  return found && { bytes: found.bytes, directions: found.directions };
}

/** Checks the index, each pack's manifest and every shard. It returns the number of packs. */
export async function checkPacks(inspector: Inspector, models: URL): Promise<number> {
  const importer = await Importer.start();
  const indexUrl = new URL(INDEX, models);
  const index = await readDocument(inspector, indexUrl, (text) => ({
    text,
    names: v.parse(LISTING, JSON.parse(text)).packs.map(({ name }) => name),
  }));
  if (!index) return 0;
  if (index.names.length === 0) {
    inspector.findings.push(fault(`${indexUrl.href} lists no packs`, 'Add one with sotto add, and deploy again.'));
  }

  for (const name of index.names) {
    const url = new URL(`./${name}/${MANIFEST}`, models);
    const manifest = await readDocument(inspector, url, (text) => ({
      text,
      ownIndex: importer.addToIndex('', text),
      shards: (JSON.parse(text) as Manifest).shards,
    }));
    if (!manifest) continue;
    try {
      validating(indexUrl, () => importer.addToIndex(index.text, manifest.text));
      if (!isDeepStrictEqual(entry(index.text, name), entry(manifest.ownIndex, name))) {
        throw new Error(`${url.href} does not agree with ${INDEX}, so one of them is stale`);
      }
    } catch (error) {
      inspector.findings.push(explainFailure(error));
    }
    await Promise.all(
      manifest.shards.map((shard) => {
        const file = new URL(`./${shard.file}`, url);
        return inspector.inspect(file, ({ bytes }) => checkShard(file.href, shard, bytes));
      }),
    );
  }
  return index.names.length;
}
