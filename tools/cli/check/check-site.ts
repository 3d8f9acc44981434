import { Client } from './client.js';
import { checkHttps, checkScriptTag } from './embedding.js';
import { explainFailure } from './failures.js';
import { Inspector } from './inspector.js';
import { locate } from './locate.js';
import { checkPacks } from './packs.js';
import { headerPolicies, readPage } from './page.js';
import { checkPolicies } from './policy-needs.js';
import { warning, type Finding } from './report.js';
import { checkMissingFile, checkScripts } from './scripts.js';

export interface Outcome {
  findings: Finding[];
  /** Absent if no folder was found. */
  checked?: { folder: URL; files: number; packs: number; page: URL | undefined };
}

/** Checks the folder that `address` leads to, for the page at `pageAddress` or else the one at `address`. */
export async function checkSite(address: URL, pageAddress: URL | undefined): Promise<Outcome> {
  const client = new Client(address, pageAddress);
  const found = await locate(client, address);
  if (!('folder' in found)) return { findings: [found] };
  const { folder } = found;

  const inspector = new Inspector(client, pageAddress ?? found.page?.url);
  const { findings } = inspector;
  const page = pageAddress
    ? await client.get(pageAddress).then(readPage, (error: unknown) => void findings.push(explainFailure(error)))
    : found.page;
  const models = page?.models ?? new URL('models/', folder);
  findings.push(...[folder, models, page?.url ?? folder].flatMap(checkHttps));

  const workerHeaders = await checkScripts(client, inspector, folder);
  await checkMissingFile(client, inspector, folder);
  let packs = 0;
  if (client.mayContact(models)) {
    packs = await checkPacks(inspector, models);
  } else {
    const fix = `If sotto init wrote them, run sotto check ${new URL('..', models).href}`;
    findings.push(warning(`The packs at ${models.href} are on another origin, and were not checked`, fix));
  }
  if (page) {
    const workerPolicies = workerHeaders ? headerPolicies(workerHeaders) : [];
    findings.push(...checkScriptTag(page, folder), ...checkPolicies(page, { folder, models }, workerPolicies));
  }
  return { findings, checked: { folder, files: inspector.files, packs, page: page?.url } };
}
