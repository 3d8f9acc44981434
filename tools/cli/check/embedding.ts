import type { Page } from './page.js';
import { fault, warning, type Finding } from './report.js';
import { ENTRY } from './scripts.js';

const LOOPBACK = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/;

export function checkHttps(url: URL): Finding[] {
  if (url.protocol === 'https:' || LOOPBACK.test(url.hostname)) return [];
  return [
    fault(`${url.origin} is not on HTTPS`, 'Use HTTPS for the page and the folder. Nothing is translated without.'),
  ];
}

/** Whether the page loads this folder's script, and as a module. */
export function checkScriptTag({ url, script }: Page, folder: URL): Finding[] {
  const entry = new URL(ENTRY, folder);
  const tag = `<script type="module" src="${entry.origin === url.origin ? entry.pathname : entry.href}"></script>`;
  if (!script) {
    return [warning(`The HTML of ${url.href} does not load ${ENTRY}`, `Unless a script of yours does, add ${tag}`)];
  }
  const fix = `Make the tag ${tag}`;
  if (new URL('.', script.url).href !== folder.href) {
    return [fault(`${url.href} loads ${script.url.href}, which is not in this folder`, fix)];
  }
  return script.isModule ? [] : [fault(`${url.href} does not load ${ENTRY} as a module`, fix)];
}
