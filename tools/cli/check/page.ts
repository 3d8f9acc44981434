import { Parser } from 'htmlparser2';
import type { Answer } from './client.js';
import { ENTRY } from './scripts.js';

type Attributes = Partial<Record<string, string>>;

/** What a page's HTML says about Sotto. No script of it is run. */
export interface Page {
  url: URL;
  /** The tag that loads sotto.js. */
  script?: { url: URL; isModule: boolean; nonce?: string };
  /** Where `<sotto-chat>` looks for packs, if not beside the script. */
  models?: URL;
  /** The script that starts the worker, if not Sotto's own. */
  workerUrl?: URL;
  /** The other addresses that the element's attributes make it connect to. */
  services: URL[];
  /** Each content security policy, from the headers and from the HTML. */
  policies: string[];
}

export const asFolder = (url: URL) => new URL(url.origin + url.pathname.replace(/\/?$/, '/'));

export const headerPolicies = (headers: Headers) => headers.get('content-security-policy')?.split(',') ?? [];

export function readPage({ url, headers, bytes }: Pick<Answer, 'url' | 'headers' | 'bytes'>): Page {
  const tags: [name: string, attributes: Attributes][] = [];
  new Parser({ onopentag: (name, attributes) => tags.push([name, attributes]) }).end(new TextDecoder().decode(bytes));
  const all = (wanted: string) => tags.filter(([name]) => name === wanted).map(([, attributes]) => attributes);

  const resolve = (address: string | undefined, from: URL) =>
    address?.trim() && URL.canParse(address, from) ? new URL(address, from) : undefined;
  const base = resolve(all('base').find(({ href }) => href)?.href, url) ?? url;
  const onWeb = (address: string | undefined) => {
    const found = resolve(address, base);
    return found && /^(http|ws)s?:$/.test(found.protocol) ? found : undefined;
  };

  const [script] = all('script').flatMap(({ src, type, nonce }) => {
    const source = onWeb(src);
    if (!source?.pathname.endsWith(`/${ENTRY}`)) return [];
    return { url: source, isModule: type?.toLowerCase() === 'module', nonce };
  });
  const chats = all('sotto-chat');
  const addresses = (attribute: string) => chats.flatMap((chat) => onWeb(chat[attribute]) ?? []);
  const sockets = addresses('chatwoot-url').map((desk) => new URL('cable', asFolder(desk).href.replace(/^http/, 'ws')));
  const apis = addresses('chatwoot-url').map((desk) => new URL('public/api/v1/inboxes/', asFolder(desk)));
  const metas = all('meta').filter((meta) => meta['http-equiv']?.toLowerCase() === 'content-security-policy');
  return {
    url,
    script,
    models:
      addresses('models').map(asFolder)[0] ??
      addresses('assets').map((assets) => new URL('models/', asFolder(assets)))[0],
    workerUrl: addresses('worker-url')[0],
    services: [...['glossary', 'memory', 'reranker', 'bot-url', 'xmpp-url'].flatMap(addresses), ...apis, ...sockets],
    policies: [...headerPolicies(headers), ...metas.map(({ content }) => content ?? '')],
  };
}
