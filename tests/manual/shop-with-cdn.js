import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { startStaticServer } from '../support/static-server.js';
import { examples } from './examples.js';

/**
 * The manual's shop.example and cdn.example, on loopback. The shop has a folder of its own, and its other pages load the
 * CDN's. `locally(text)` puts in their addresses.
 */
export async function startShopWithCdn({ cwd, run }, cdnHeaders = { 'access-control-allow-origin': '*' }) {
  await run('sotto init deployed');
  const start = (headers) =>
    startStaticServer({ '/': join(cwd, 'deployed') }, { headers: { 'cache-control': 'no-cache', ...headers } });
  const [shop, cdn] = [await start(), await start(cdnHeaders)];
  onTestFinished(() => Promise.all([shop.close(), cdn.close()]));

  const hosts = { 'https://shop.example': shop.url, 'https://cdn.example': cdn.url };
  const locally = (text) =>
    text.replace(/https?:\/\/[\w.:-]+/g, (host) => {
      if (!hosts[host]) throw new Error(`Nothing stands in for ${host}`);
      return hosts[host];
    });
  const body = locally(examples('widget').find(({ text }) => text.includes('cdn.example')).text);
  shop.fault(/^\/\w+$/, () => ({ status: 200, headers: { 'content-type': 'text/html' }, body }));
  return { cdn, locally };
}
