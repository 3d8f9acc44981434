// The ways in which docs/install.md says that a folder can be deployed. They are run in Chromium and in Firefox.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { example } from '../manual/examples.js';
import { TINY_MODELS } from '../support/paths.js';
import { sotto } from '../support/sotto-command.js';
import { startStaticServer } from '../support/static-server.js';
import { HELLO } from '../web/library-contract.js';
import { CHAT, expectMainFlow, expectTranslatedExchange, visit } from './main-flow.js';
import { eventually, storedCode } from './widget-driver.js';

const WASM = "'wasm-unsafe-eval'";
const TRUSTED_TYPES = "require-trusted-types-for 'script'; trusted-types sotto";

export function describeDeployments(launch) {
  const site = mkdtempSync(join(tmpdir(), 'sotto-test-'));
  let browser;
  beforeAll(async () => ([browser] = await Promise.all([launch(), sotto(['init', site, '--models', TINY_MODELS])])));
  afterAll(async () => {
    await browser?.close();
    rmSync(site, { recursive: true });
  });

  async function host(mounts, headers) {
    const server = await startStaticServer(mounts, { headers: { 'cache-control': 'no-cache', ...headers } });
    onTestFinished(() => server.close());
    return server;
  }
  const cdn = () => host({ '/': site }, { 'access-control-allow-origin': '*' });
  const answer = (type, body) => () => ({ status: 200, headers: { 'content-type': type }, body });

  /** The policy goes with every file, as on most hosts, so the worker gets it too. */
  async function shop({ policy, folder = '/sotto/', mounts = { '/': site }, attributes = '' }) {
    const server = await host(mounts, policy && { 'content-security-policy': policy });
    const tags = `<script type="module" nonce="once" src="${folder}sotto.js"></script>${CHAT} ${attributes}></sotto-chat>`;
    server.fault(
      /\/$/,
      answer('text/html', `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${tags}`),
    );
    return server;
  }
  const strict = (sources) => `default-src 'none'; img-src data:; ${sources}; ${TRUSTED_TYPES}`;

  test('under a sub-path, with the history there after a reload', async () => {
    const server = await shop({ folder: '../sotto/', mounts: { '/my%20shop/': site } });
    const { page, shopper } = await expectMainFlow(browser, `${server.url}/my%20shop/help/`);
    const before = await shopper.bubbles();
    await page.reload();
    await eventually(shopper.bubbles).toEqual(before);
    expect(server.requests.filter(({ status }) => status === 404)).toEqual([]);
  });

  test('under a strict policy with Trusted Types', async () => {
    const server = await shop({ policy: `img-src data:; ${example('content security policy').replaceAll('\n', ' ')}` });
    await expectMainFlow(browser, server.url);
  });

  test("on a second origin, under a policy with a nonce and 'strict-dynamic'", async () => {
    const { url } = await cdn();
    const policy = strict(`script-src 'nonce-once' 'strict-dynamic' ${WASM}; connect-src ${url}`);
    await expectMainFlow(browser, (await shop({ policy, folder: `${url}/sotto/`, mounts: {} })).url);
  });

  test('on a second origin with worker-url, under a policy that forbids blobs', async () => {
    const { url } = await cdn();
    const policy = strict(`script-src 'self' ${url} ${WASM}; connect-src ${url}`);
    const server = await shop({ policy, folder: `${url}/sotto/`, mounts: {}, attributes: 'worker-url="/start.js"' });
    server.fault(/start\.js/, answer('text/javascript', example('worker script').replace('https://cdn.example', url)));
    await expectMainFlow(browser, server.url);
  });

  test('under a policy that forbids WebAssembly, the chat goes on untranslated and the console says why', async () => {
    const server = await shop({ policy: "default-src 'self'" });
    const { page, shopper, faults } = await visit(browser, server.url);
    await shopper.open();
    const chat = page.locator('sotto-chat');
    await chat.evaluate((element) => element.addEventListener('sotto-message', ({ detail }) => (window.sent = detail)));
    await shopper.say(HELLO.de);
    await eventually(() => page.evaluate(() => window.sent)).toMatchObject({
      original: { text: HELLO.de },
      translation: null,
    });
    await chat.evaluate((element, text) => element.receive({ text }), HELLO.en);
    await eventually(shopper.bubbles).toEqual([HELLO.de, HELLO.en]);
    await eventually(async () => (await faults()).join('\n')).toContain(`add ${WASM} to script-src`);
    expect(server.requests.filter(({ path }) => path.endsWith('.bin'))).toEqual([]);
  });

  test("on a later visit, the chat opens and translates after the folder's server has gone", async () => {
    const server = await cdn();
    const policy = strict(`script-src ${server.url} blob: ${WASM}; connect-src ${server.url}`);
    const { url } = await shop({ policy, folder: `${server.url}/sotto/`, mounts: {} });
    server.fault(/chunk-/, ({ headers }) => ({
      headers: { ...headers, 'cache-control': 'max-age=31536000, immutable' },
    }));
    const tab = await expectMainFlow(browser, url);
    // The worker and the engine are stored in the background.
    await eventually(() => tab.page.evaluate(storedCode)).toHaveLength(2);
    await tab.page.locator('sotto-chat').evaluate((element) => element.clear());
    await tab.page.evaluate(() => sessionStorage.clear());
    await tab.page.reload();
    // A closed server's port could go to another test.
    server.fault(/./, (_, response) => void response.destroy());
    await tab.shopper.open();
    await expectTranslatedExchange(tab);
  });
}
