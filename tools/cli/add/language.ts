import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { describeError } from '../../../web/src/errors.js';
import type { Direction } from '../../../web/src/protocol.js';
import { hashFile } from '../files.js';
import type { Importer } from '../packs/importer.js';
import { installPacks, type Outcomes, type WritePack } from '../packs/install-pack.js';
import { listPacks } from '../packs/read-index.js';
import { UsageError } from '../usage.js';
import { DirectionMatcher } from './direction-matcher.js';
import { download, openUrl } from './download.js';
import { FirefoxFiles, MAX_FILE_BYTES, ROLES } from './firefox-files.js';
import { installedRevision, writeReceipt } from './receipt.js';
import { readRegistry, type Offer } from './registry.js';
import { retry } from './retry.js';

/** For each attempt at the registry's list. */
const PATIENCE_MS = 20_000;

export interface LanguageChoices {
  registry: string;
  /** Undefined for the one that suits a web page best. */
  tier: string | undefined;
  /** The start of the packs' names. */
  name: string;
  licence: string;
}

const withEnglish = (language: string): Direction[] => [
  { from: language, to: 'en' },
  { from: 'en', to: language },
];

/** A released model for each direction that has one. */
function chooseOffers(offers: Offer[], language: string, tier: string | undefined, matcher: DirectionMatcher): Offer[] {
  const released = offers.filter((offer) => offer.released);
  const inTier = released.filter((offer) => offer.tier === tier);
  const choices = withEnglish(language).map((wanted) => ({
    ...wanted,
    offer: matcher.find(inTier, wanted) ?? matcher.find(released, wanted),
  }));
  const chosen = choices.flatMap(({ offer }) => offer ?? []);
  const hint = "Run 'sotto models' for what is on offer";
  if (chosen.length === 0) {
    const listed = choices.some((wanted) => matcher.find(offers, wanted));
    const fault = listed ? 'Mozilla has not released its models for' : 'The registry has no model for the language';
    throw new Error(`${fault} '${language}'. ${hint}`);
  }
  if (tier && !chosen.some((offer) => offer.tier === tier)) {
    throw new Error(`No model for '${language}' is released in the tier '${tier}'. ${hint}`);
  }
  for (const { from, to, offer } of choices) {
    if (!offer) console.error(`No model from ${from} to ${to} is released, so only ${to} to ${from} will work.`);
    else if (tier && offer.tier !== tier)
      console.error(`${from} to ${to} has no ${tier} model, and gets ${offer.tier}.`);
  }
  return chosen;
}

async function checkModel(path: string, { bytes, sha256 }: Offer): Promise<void> {
  const { size } = statSync(path);
  if (size !== bytes) throw new Error(`it has ${size} bytes, but the registry lists ${bytes}`);
  if ((await hashFile(path, createHash('sha256'))) !== sha256) {
    throw new Error('its hash is not the one that the registry lists');
  }
}

async function downloadOffer(offer: Offer, scratch: string): Promise<FirefoxFiles> {
  const files = new FirefoxFiles(scratch);
  const path = join(scratch, 'download');
  for (const role of ROLES) {
    const url = offer.urls[role];
    if (!url) continue;
    const check = async () => {
      if (role === 'model') await checkModel(await files.add(role, path, url, offer.bytes), offer);
      else await files.add(role, path, url);
    };
    const open = (start: number) => openUrl(url, start);
    await download({ name: basename(url), maxBytes: MAX_FILE_BYTES, open, check }, path).catch((error: unknown) => {
      throw new Error(`${url} could not be downloaded`, { cause: error });
    });
  }
  return files;
}

/** Packs that are up to date cost one request, and are kept if that fails. */
export async function addLanguage(
  language: string,
  models: string,
  importer: Importer,
  { registry, tier, name: prefix, licence }: LanguageChoices,
): Promise<Outcomes> {
  if (/^en\b/.test(language)) throw new UsageError('Every language comes with English. Name the other one, such as fr');
  const matcher = await DirectionMatcher.start();
  const recipe = { licence, importer: importer.version };
  const nameOf = ({ from, to }: Direction) => `${prefix}-${from}-${to}`;

  let offers: Offer[];
  try {
    offers = await retry(() => readRegistry(registry, PATIENCE_MS));
  } catch (cause) {
    const error = new Error(`The registry ${registry} could not be read`, { cause });
    const installed = listPacks(models).flatMap(({ name, directions }) => directions.filter((d) => nameOf(d) === name));
    const names = withEnglish(language)
      .flatMap((wanted) => matcher.find(installed, wanted) ?? [])
      .map(nameOf);
    const revisions = await Promise.all(names.map((name) => installedRevision(models, name, recipe)));
    if (tier || names.length === 0 || !revisions.every(Boolean)) throw error;
    console.error(describeError(error));
    return new Map(names.map((name) => [name, false]));
  }

  const unchanged: Outcomes = new Map();
  const writers = new Map<string, WritePack>();
  for (const offer of chooseOffers(offers, language, tier, matcher)) {
    const { from, to, urls, sha256 } = offer;
    const name = nameOf(offer);
    // Only the model has a hash. The other files' paths change when they do.
    const revision = { sha256, paths: Object.values(urls).map((url) => new URL(url).pathname) };
    if (isDeepStrictEqual(revision, await installedRevision(models, name, recipe))) {
      unchanged.set(name, false);
      continue;
    }
    writers.set(name, async (pack, scratch) => {
      const origin = `Mozilla's Firefox Translations (${offer.tier}, ${urls.model})`;
      (await downloadOffer(offer, scratch)).writePack(importer, pack, { name, origin, licence, from, to });
      writeReceipt(pack, recipe, revision);
    });
  }
  return new Map([...unchanged, ...(await installPacks(models, importer, writers))]);
}
