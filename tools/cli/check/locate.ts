import { hasCode } from '../../../web/src/errors.js';
import { rejectHtml } from '../../../web/src/host/file-checks.js';
import { RedirectError, type Client } from './client.js';
import { explainFailure } from './failures.js';
import { asFolder, readPage, type Page } from './page.js';
import { fault, type Finding } from './report.js';
import { ENTRY, readRecord } from './scripts.js';

/** Either file will do as a sign, since the other may be the one that is missing. */
async function holdsSotto(client: Client, folder: URL): Promise<boolean> {
  const entry = new URL(ENTRY, folder);
  const signs = [readRecord(client, folder), client.get(entry).then(({ bytes }) => rejectHtml(entry.href, bytes))];
  return (await Promise.allSettled(signs)).some(({ status }) => status === 'fulfilled');
}

/** Finds Sotto's folder from its own address, its script's, the site's or a page's. The last two may give a page. */
export async function locate(client: Client, address: URL): Promise<{ folder: URL; page?: Page } | Finding> {
  if (address.pathname.endsWith(`/${ENTRY}`)) return { folder: new URL('.', address) };
  const itself = asFolder(address);
  if (await holdsSotto(client, itself)) return { folder: itself };

  let page: Page | undefined;
  let failure: unknown;
  try {
    page = readPage(await client.get(address));
  } catch (error) {
    failure = error;
  }
  const linked = page?.script && new URL('.', page.script.url);
  const inside = new URL('sotto/', /\.html?$/.test(address.pathname) ? address : itself);
  if (linked && !client.mayContact(linked)) {
    const fix = `Name both: sotto check ${linked.href} --page ${address.href}`;
    return fault(`${address.href} loads Sotto from another origin, which was not contacted`, fix);
  }
  for (const folder of linked ? [linked, inside] : [inside]) {
    if (await holdsSotto(client, folder)) return { folder, page: linked && page };
  }
  // Checking the folder that the page asks for tells why its files do not come.
  if (linked) return { folder: linked, page };

  if (failure instanceof RedirectError || hasCode(failure, 'unreachable-file')) return explainFailure(failure);
  const fix = 'Upload the folder sotto/ that sotto init wrote, and name its address.';
  return fault(`${ENTRY} is in neither ${itself.href} nor ${inside.href}`, fix);
}
