// Mozilla's list of the models of Firefox Translations. db/updater.py in mozilla/translations writes it.
import * as v from 'valibot';
import { UsageError } from '../usage.js';
import { languageTag, ROLES, type Role } from './firefox-files.js';
import { fetchOk } from './retry.js';

const MOZILLA = 'https://storage.googleapis.com/moz-fx-translations-data--303e-prod-translations-data/db/models.json';

/** In the order that suits a web page. Firefox gives base-memory to phones; base is larger, and tiny is worse. */
export const TIERS = ['base-memory', 'tiny', 'base'];

/** Mozilla lists one model for these three under the code of Serbo-Croatian. */
const SOURCE_GROUPS = new Map([['hbs', ['bs', 'hr', 'sr']]]);

const Path = v.optional(v.object({ path: v.string() }));
const Entry = v.object({
  architecture: v.string(),
  /** Release, Release Desktop, Release Android, Nightly, or null for a model that no Firefox gets. */
  releaseStatus: v.nullish(v.string(), ''),
  sourceLanguage: v.string(),
  targetLanguage: v.string(),
  files: v.object({
    model: v.object({ path: v.string(), uncompressedSize: v.number(), uncompressedHash: v.string() }),
    lexicalShortlist: Path,
    vocab: Path,
    srcVocab: Path,
    trgVocab: Path,
  }),
});
const Listing = v.object({ baseUrl: v.string(), models: v.record(v.string(), v.array(v.unknown())) });

/** One model of one direction. */
export interface Offer {
  from: string;
  to: string;
  tier: string;
  released: boolean;
  urls: Partial<Record<Role, string>>;
  /** Of the unpacked model. The registry has neither for the other files. */
  bytes: number;
  sha256: string;
}

export function registryAddress(option: string | undefined): string {
  const address = option ?? (process.env.SOTTO_REGISTRY || MOZILLA);
  if (/^https?:\/\//i.test(address) && URL.canParse(address)) return address;
  throw new UsageError(`The registry must be an http or https address, not '${address}'`);
}

function offersOf(entry: v.InferOutput<typeof Entry>, base: string): Offer[] {
  const { architecture: tier, releaseStatus, sourceLanguage, targetLanguage, files } = entry;
  const urls = Object.fromEntries(
    ROLES.flatMap((role) => (files[role] ? [[role, `${base}/${files[role].path}`]] : [])),
  );
  const [bytes, sha256] = [files.model.uncompressedSize, files.model.uncompressedHash.toLowerCase()];
  return (SOURCE_GROUPS.get(sourceLanguage) ?? [sourceLanguage]).flatMap((source) => {
    const [from, to] = [languageTag(source), languageTag(targetLanguage)];
    return from && to ? [{ from, to, tier, released: releaseStatus.startsWith('Release'), urls, bytes, sha256 }] : [];
  });
}

/** The models, best tier first. An entry that cannot be read is left out, so that it costs no other language. */
export async function readRegistry(address: string, timeoutMs: number): Promise<Offer[]> {
  const text = await (await fetchOk(address, { signal: AbortSignal.timeout(timeoutMs) })).text();
  const listing = v.safeParse(v.pipe(v.string(), v.parseJson(), Listing), text);
  if (!listing.success) throw new Error('it is not a list of models in JSON');
  const base = new URL(listing.output.baseUrl, address).href.replace(/\/+$/, '');
  const rank = ({ tier }: Offer) => (TIERS.includes(tier) ? TIERS.indexOf(tier) : TIERS.length);
  return Object.values(listing.output.models)
    .flat()
    .map((entry) => v.safeParse(Entry, entry))
    .flatMap((entry) => (entry.success ? offersOf(entry.output, base) : []))
    .sort((a, b) => rank(a) - rank(b));
}
