import { fileURLToPath } from 'node:url';
import * as v from 'valibot';
import { SottoError } from '../../../web/src/errors.js';
import { decodeDocument, rejectHtml } from '../../../web/src/host/file-checks.js';
import { readIfPresent, sha256 } from '../files.js';
import type { Client } from './client.js';
import { explainFailure } from './failures.js';
import type { Inspector } from './inspector.js';
import { warning } from './report.js';

export const ENTRY = 'sotto.js';
export const WORKER = 'worker.js';
export const RECORD = 'installed.json';

/** The hash of each script and engine, from the record that `sotto init` leaves in the folder. */
export async function readRecord(client: Client, folder: URL): Promise<Map<string, string>> {
  const url = new URL(RECORD, folder);
  const text = decodeDocument(url.href, (await client.get(url)).bytes);
  const record = v.safeParse(v.pipe(v.string(), v.parseJson(), v.record(v.string(), v.string())), text);
  const hashes = new Map<string, string>();
  for (const [path, hash] of Object.entries(record.success ? record.output : {})) {
    const file = /^sotto\/([\w.-]+\.(?:js|wasm))$/.exec(path)?.[1];
    if (file) hashes.set(file, hash);
  }
  if (!hashes.has(ENTRY)) throw new SottoError('damaged-file', `${url.href} is not the list that sotto init wrote`);
  return hashes;
}

function isThisVersion([file, hash]: [string, string]): boolean {
  const own = readIfPresent(fileURLToPath(new URL(`../web/${file}`, import.meta.url)));
  return own !== undefined && sha256(own) === hash;
}

/** Checks the scripts and the engines. It returns the headers of the worker's script, if that is sound. */
export async function checkScripts(client: Client, inspector: Inspector, folder: URL): Promise<Headers | undefined> {
  let hashes: Map<string, string>;
  try {
    hashes = await readRecord(client, folder);
  } catch (error) {
    const finding = explainFailure(error);
    inspector.findings.push({ ...finding, problem: `${finding.problem}. Without it, no script was checked` });
    return undefined;
  }
  if (![...hashes].every(isThisVersion)) {
    const fix = 'To deploy this version, run sotto init again and upload the folder.';
    inspector.findings.push(warning(`${folder.href} was written by another version of Sotto`, fix));
  }

  const check = async ([file, hash]: [string, string]) => {
    const url = new URL(file, folder);
    const accepted = await inspector.inspect(url, ({ bytes, headers }) => {
      if (sha256(bytes) === hash) return headers;
      rejectHtml(url.href, bytes);
      throw new SottoError('damaged-file', `${url.href} is stale or altered: its hash is not the one in ${RECORD}`);
    });
    return [file, accepted] as const;
  };
  return new Map(await Promise.all([...hashes].map(check))).get(WORKER);
}

/** A host that answers for any path hides the next failed upload behind a page. */
export async function checkMissingFile(client: Client, inspector: Inspector, folder: URL): Promise<void> {
  const url = new URL('no-such-file.js', folder);
  if (!(await client.get(url).catch(() => undefined))) return;
  const fix = "Exempt Sotto's folder from the fallback page, so that a missing file gets status 404.";
  inspector.findings.push(warning(`${url.href} does not exist, but the host answers as if it did`, fix));
}
