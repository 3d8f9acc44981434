import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { FIXTURES } from './paths.js';
import { startStaticServer } from './static-server.js';

const ROLES = { model: 'model', lex: 'lexicalShortlist', vocab: 'vocab', srcvocab: 'srcVocab', trgvocab: 'trgVocab' };

export const gzip = (bytes) => gzipSync(bytes, { level: 1 });

/** The Firefox files of a fixture such as 'fr-en', by name. */
export function firefoxFiles(pair) {
  const folder = join(FIXTURES, `tiny-ssru-${pair}`);
  const names = readdirSync(folder).filter((name) => /\.(bin|spm)$/.test(name));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]));
}

/**
 * Mozilla's registry and its bucket, until the test ends. It starts with the fixtures of `pairs`, released.
 * `publish` adds a model, and returns its entry in `listing`. `objects` maps each path to its gzipped bytes.
 * The rest is the static server's.
 */
export async function startRegistry(pairs = ['fr-en', 'en-fr', 'de-en', 'en-de']) {
  const server = await startStaticServer({});
  onTestFinished(server.close);
  const listing = { generated: '2026-01-01T00:00:00Z', baseUrl: `${server.url}/bucket`, models: {} };
  const objects = new Map();

  function publish(pair, { files = firefoxFiles(pair), tier = 'base-memory', status = 'Release', run = 'run' } = {}) {
    const [sourceLanguage, targetLanguage] = pair.split('-');
    const entry = { architecture: tier, releaseStatus: status, sourceLanguage, targetLanguage, files: {} };
    for (const [name, bytes] of Object.entries(files)) {
      const path = `models/${pair}/${tier}_${run}/exported/${name}.gz`;
      const role = ROLES[name.split('.')[0]];
      const uncompressedHash = createHash('sha256').update(bytes).digest('hex');
      entry.files[role] = { path, ...(role === 'model' && { uncompressedSize: bytes.length, uncompressedHash }) };
      objects.set(path, gzip(bytes));
    }
    const otherTiers = listing.models[pair]?.filter(({ architecture }) => architecture !== tier) ?? [];
    listing.models[pair] = [...otherTiers, entry];
    return entry;
  }
  for (const pair of pairs) publish(pair);

  server.fault(/^\/bucket\/db\/models\.json$/, () => ({ status: 200, body: JSON.stringify(listing) }));
  server.fault(/^\/bucket\/models\//, (_, { req }) => {
    const start = Number(req.headers.range?.match(/\d+/)[0] ?? 0);
    const body = objects.get(req.url.slice('/bucket/'.length))?.subarray(start);
    return body ? { status: start ? 206 : 200, headers: { 'content-length': body.length }, body } : {};
  });

  const address = `${server.url}/bucket/db/models.json`;
  /** The paths of the files that were asked for since the last call. */
  const downloads = () => server.requests.splice(0).flatMap(({ path }) => (path.endsWith('.gz') ? path : []));
  return { ...server, address, env: { SOTTO_REGISTRY: address }, listing, objects, publish, downloads };
}
