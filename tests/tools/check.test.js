import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { checkHttps } from '../../tools/cli/check/embedding.js';
import { checkHeaders } from '../../tools/cli/check/headers.js';
import { readPage } from '../../tools/cli/check/page.js';
import { checkPolicies } from '../../tools/cli/check/policy-needs.js';
import { sourceMatches } from '../../tools/cli/check/policy.js';
import { readJson } from '../support/folders.js';
import { TINY_MODELS } from '../support/paths.js';
import { PATIENCE } from '../support/patience.js';
import { runSotto, sotto, startSotto } from '../support/sotto-command.js';
import { startStaticServer } from '../support/static-server.js';

describe('a deployed folder', () => {
  const site = mkdtempSync(join(tmpdir(), 'sotto-test-'));
  beforeAll(() => sotto(['init', site, '--models', TINY_MODELS]));
  afterAll(() => rmSync(site, { recursive: true }));

  async function host(mounts = { '/': site }) {
    const server = await startStaticServer(mounts, { headers: { 'cache-control': 'no-cache' } });
    onTestFinished(() => server.close());
    return server;
  }

  /** `fixOf(words)` is the severity and the fix of the paragraph that has these words. */
  async function check(...args) {
    const result = await runSotto(['check', ...args]);
    const fixOf = (words) => {
      const paragraph = result.stdout.split('\n\n').find((text) => text.includes(words));
      return paragraph?.replace(/:[^]*\n {2}Fix:/, ':') ?? `'${words}' is not in:\n${result.stdout}${result.stderr}`;
    };
    return { ...result, fixOf };
  }

  const withHeaders = (added) => (answer) => ({ headers: { ...answer.headers, ...added } });
  const redirect = (location) => () => ({ status: 302, headers: { location }, body: '' });
  const html = (body, headers) => () => ({ status: 200, headers: { 'content-type': 'text/html', ...headers }, body });
  const edit = (change) => (answer) => ({ body: JSON.stringify(change(JSON.parse(answer.body))) });
  const shardOf = (pack) => `${pack}/${readJson(TINY_MODELS, pack, 'manifest.json').shards[0].file}`;

  test('passes on sotto serve, which only does not compress', async () => {
    const { child, output } = startSotto(['serve', site, '--port', '0']);
    onTestFinished(() => child.kill());
    const [url] = await vi.waitUntil(() => /http:\S+\//.exec(output.stdout), PATIENCE);
    const { status, stdout, fixOf } = await check(url);
    expect(stdout).toContain(`2 packs of ${url}sotto/\nChecked the page ${url}\nFound no faults and 1 warning.`);
    expect(fixOf('is sent uncompressed')).toMatch(/^Warning: Turn on gzip/);
    expect(status).toBe(0);
  });

  test('passes with no warning on a good host, under a sub-path, for a page on another origin', async () => {
    const [cdn, shop] = [await host({ '/assets/': site }), await host({})];
    cdn.fault(/./, ({ headers, body }, { req }) => ({
      headers: { ...headers, 'content-encoding': 'gzip', 'access-control-allow-origin': req.headers.origin ?? '' },
      body: gzipSync(body, { level: 0 }),
    }));
    const policy = `default-src ${cdn.url} blob: 'wasm-unsafe-eval'`;
    const tag = `<script type=module src="${cdn.url}/assets/sotto/sotto.js?v=2"></script>`;
    shop.fault(/./, html(tag, { 'content-security-policy': policy }));
    const { status, stdout } = await check(`${cdn.url}/assets/sotto`, '--page', shop.url);
    expect(stdout).toContain('Found no faults and no warnings.');
    expect(status).toBe(0);
  });

  test('each faulty file is named with its own fix, and no other origin is contacted', async () => {
    const [server, other] = [await host(), await host()];
    server.fault(/\/sotto\.js/, withHeaders({ 'content-type': 'text/plain' }));
    server.fault(/worker\.js/, () => ({ body: 'an older worker' }));
    server.fault(/\/index\.js$/, () => ({ status: 404 }));
    server.fault(/glossary-reader|no-such-file/, html('<!doctype html><title>Shop</title>'));
    server.fault(/language-detector/, redirect(`${other.url}/sotto/language-detector.js`));
    server.fault(/engine-plain/, withHeaders({ 'content-type': 'application/octet-stream' }));
    server.fault(/engine-relaxed/, withHeaders({ 'content-encoding': 'gzip' }));
    server.fault(/index\.json/, withHeaders({ 'cache-control': 'max-age=31536000' }));
    server.fault(
      /tiny-t5.manifest/,
      edit((pack) => ({ ...pack, directions: pack.directions.slice(1) })),
    );
    server.fault(/tiny-t5.*bin/, ({ body }) => ({ body: body.subarray(1) }));
    server.fault(/tiny-fr.*bin/, ({ body }) => ({ body: gzipSync(body, { level: 0 }) }));
    const { status, fixOf } = await check(`${server.url}/sotto/`);
    expect(fixOf('sotto.js is sent as text/plain')).toMatch(/^Fault: .*text\/javascript/);
    expect(fixOf('worker.js is stale or altered')).toMatch(/^Fault: .*purge/);
    expect(fixOf('index.js is missing')).toMatch(/^Fault: Upload the whole/);
    expect(fixOf('glossary-reader.js is an HTML page')).toMatch(/^Fault: Upload the file/);
    expect(fixOf('no-such-file.js does not exist')).toMatch(/^Warning: .*404/);
    expect(fixOf(`language-detector.js leads to ${other.url}`)).toMatch(/^Fault: Remove the redirect/);
    expect(fixOf('engine-plain.wasm is sent as application/octet-stream')).toMatch(/^Fault: .*application\/wasm/);
    expect(fixOf('engine-relaxed.wasm could not be downloaded')).toMatch(/^Fault: Send Content-Encoding only/);
    expect(fixOf('index.json is cached for 8760 hours')).toMatch(/^Fault: .*no-cache/);
    expect(fixOf('tiny-t5/manifest.json does not agree with index.json')).toMatch(/^Fault: .*purge/);
    expect(fixOf(`${shardOf('tiny-t5')} is truncated`)).toMatch(/^Fault: .*upload/);
    expect(fixOf(`${shardOf('tiny-fr')} arrives as gzip data`)).toMatch(/^Fault: .*uncompressed/);
    expect(status).toBe(1);
    expect(other.requests).toEqual([]);
  });

  test('a page on another origin needs CORS, a module and a policy that allows both', async () => {
    const [cdn, shop] = [await host({ '/': site, '/moved/': site }), await host({})];
    const meta = `<meta http-equiv="Content-Security-Policy" content="script-src ${cdn.url}">`;
    shop.fault(/./, html(`${meta}<script src="${cdn.url}/sotto/sotto.js"></script>`));
    expect((await check(shop.url)).fixOf('from another origin')).toContain(`sotto check ${cdn.url}/sotto/ --page`);
    expect(cdn.requests).toEqual([]);

    cdn.fault(/^\/sotto\/worker/, redirect('/moved/sotto/worker.js'));
    cdn.fault(/glossary-reader/, redirect('glossary-reader.js'));
    cdn.fault(
      /tiny-fr.manifest/,
      edit((pack) => ({ ...pack, format: 99 })),
    );
    cdn.fault(/tiny-t5.*bin/, ({ body }) => ({ body: Buffer.from(body).reverse() }));
    const { status, fixOf } = await check(cdn.url, '--page', shop.url);
    expect(fixOf(`allows no other origin, so ${shop.url} cannot`)).toMatch(/^Fault: Send Access-Control-Allow-Origin/);
    expect(fixOf('as a module')).toContain(`<script type="module" src="${cdn.url}/sotto/sotto.js">`);
    expect(fixOf('blocks WebAssembly')).toBe("Fault: Add 'wasm-unsafe-eval' to the policy's script-src.");
    expect(fixOf('blocks the blob')).toMatch(/^Fault: Add blob: to a new worker-src/);
    expect(fixOf(`worker.js redirects to ${cdn.url}/moved/`)).toMatch(/^Warning: /);
    expect(fixOf('glossary-reader.js redirects without end')).toMatch(/^Fault: Remove the redirect/);
    expect(fixOf('tiny-fr/manifest.json is not valid')).toMatch(/^Fault: /);
    expect(fixOf(`${shardOf('tiny-t5')} was altered`)).toMatch(/^Fault: /);
    expect(status).toBe(1);
  });

  test("a page that misses its folder, a lost record and a newer index are found, in the server's words made safe", async () => {
    const server = await host({ '/shop/': site });
    server.fault(/\/shop\/$/, html('<script type="module" src="/sotto/sotto.js"></script>'));
    server.fault(/installed/, () => ({ status: 403 }));
    server.fault(
      /index\.json/,
      edit((index) => ({ ...index, format: 99 })),
    );
    server.fault(
      /tiny-fr.manifest/,
      edit((pack) => ({ ...pack, name: '\x1b[2J' })),
    );
    const { status, stdout, fixOf } = await check(`${server.url}/shop/`);
    expect(fixOf('which is not in this folder')).toMatch(/^Fault: .*src="\/shop\/sotto\/sotto.js"/);
    expect(fixOf('403. Without it, no script was checked')).toMatch(/^Fault: .*public/);
    expect(fixOf('index.json is not valid')).toMatch(/^Fault: /);
    expect(stdout).toContain('[2J');
    expect(stdout).not.toContain('\x1b');
    expect(status).toBe(1);
  });

  test('a host with only a fallback page fails, and a path in place of an address is a wrong command line', async () => {
    const server = await host({});
    server.fault(/./, html('<!doctype html>'));
    expect(await check(server.url)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('sotto.js is in neither'),
    });
    expect(await check('public')).toMatchObject({ status: 2, stderr: expect.stringContaining('https://') });
  });
});

// Nothing below makes a request.
const SHOP = 'https://shop.example';
const CDN = 'https://cdn.example';

test.each([
  ['sotto.js', { 'cache-control': 'public, max-age=600' }, []],
  ['sotto.js', { 'cache-control': 'max-age=0, s-maxage=31536000' }, []],
  ['sotto.js', { 'cache-control': 'max-age=14400' }, ['Warning']],
  ['sotto.js', { 'cache-control': 'no-store' }, ['Warning']],
  ['sotto.js', {}, ['Warning']],
  ['sotto.js', { date: 'Mon, 01 Jan 2024 00:00:00 GMT', expires: 'Mon, 08 Jan 2024 00:00:00 GMT' }, ['Fault']],
  ['chunk-AB12.js', { 'cache-control': 'max-age=31536000, immutable' }, []],
  ['chunk-AB12.js', { 'content-type': 'application/x-javascript; charset=utf-8' }, []],
  ['chunk-AB12.js', { 'access-control-allow-origin': '*, *' }, ['Fault']],
  ['chunk-AB12.js', { 'access-control-allow-origin': `${SHOP}/` }, ['Fault']],
])('%s with the headers %j gets %j', (file, given, severities) => {
  const headers = new Headers({
    'content-type': 'text/javascript',
    etag: '"1"',
    'access-control-allow-origin': '*',
    ...given,
  });
  const url = new URL(file, CDN);
  const findings = checkHeaders(url, { url, headers, bytes: new Uint8Array(), redirects: [] }, new URL(SHOP));
  expect(findings.map(({ severity }) => severity)).toEqual(severities);
});

test('plain HTTP passes only on this computer', () => {
  const addresses = [SHOP, 'http://localhost:8080', 'http://[::1]', 'http://shop.example', 'http://127.0.0.1.example'];
  expect(addresses.map((address) => checkHttps(new URL(address)).length)).toEqual([0, 0, 0, 1, 1]);
});

describe('a content security policy', () => {
  const WASM = "'wasm-unsafe-eval'";

  function fixes(policy, { origin = SHOP, nonce = '', chat = '', workerPolicies = [] } = {}) {
    const bytes = Buffer.from(
      `<script type=module src=${origin}/sotto/sotto.js ${nonce}></script><sotto-chat ${chat}>`,
    );
    const page = readPage({ url: new URL(SHOP), headers: new Headers({ 'content-security-policy': policy }), bytes });
    const layout = { folder: new URL('/sotto/', origin), models: new URL('/sotto/models/', origin) };
    return [...new Set(checkPolicies(page, layout, workerPolicies).map(({ fix }) => fix))];
  }

  test.each([
    [`default-src 'none'; script-src 'self' ${WASM}; connect-src 'self'`, {}, []],
    ["frame-ancestors 'none'", { origin: CDN }, []],
    [`script-src 'nonce-a' 'strict-dynamic' ${WASM}`, { nonce: 'nonce=a' }, []],
    [`script-src 'self' 'strict-dynamic' ${WASM}`, {}, ['nonce']],
    [`default-src * ${WASM}, connect-src 'none'`, {}, ["'self' to the policy's connect-src"]],
    [`default-src * ${WASM}`, { origin: CDN }, ['Add blob:']],
    [`default-src * ${WASM}; worker-src blob:`, { origin: CDN }, [`${CDN} to the policy's worker-src`]],
    ['', { workerPolicies: ["script-src 'self'"] }, [`Add ${WASM}`]],
    [
      "connect-src 'self' https://desk.example",
      { chat: 'chatwoot-url=https://desk.example' },
      ['Add wss://desk.example'],
    ],
    ['trusted-types shop', {}, ['Add sotto']],
    ["require-trusted-types-for 'script'; trusted-types sotto", {}, []],
    [`default-src * ${WASM}`, { origin: CDN, chat: 'worker-url=/sotto-worker.js' }, []],
  ])('%s with %j needs %j', (policy, options, expected) => {
    expect(fixes(policy, options)).toEqual(expected.map((words) => expect.stringContaining(words)));
  });

  test.each([
    ['*.example', true],
    ['*.cdn.example', false],
    ['HTTP://CDN.example', true],
    ['cdn.example:443/sotto/', true],
    ['cdn.example:8443', false],
    ['cdn.example/sotto', false],
    ['https:', true],
    ["'self'", false],
  ])("the source %s allows the CDN's script: %s", (source, allowed) => {
    expect(sourceMatches(source, new URL('/sotto/sotto.js', CDN), new URL(SHOP))).toBe(allowed);
  });

  test('passes once its fixes are made', () => {
    const names = fc.constantFrom(
      'default-src',
      'script-src',
      'script-src-elem',
      'worker-src',
      'child-src',
      'connect-src',
    );
    const sources = fc.subarray(["'none'", "'self'", '*', 'blob:', 'data:', CDN, WASM]).map((list) => list.join(' '));
    const property = fc.property(fc.dictionary(names, sources), fc.constantFrom(SHOP, CDN), (start, origin) => {
      const directives = { ...start };
      const judge = () =>
        fixes(
          Object.entries(directives)
            .map((directive) => directive.join(' '))
            .join('; '),
          { origin },
        );
      for (const fix of judge()) {
        const [, source, name, copied] = /^Add (\S+) to (?:the policy's|a new) ([\w-]+)(?:.* that (\S+))?/.exec(fix);
        directives[name] = `${directives[name] ?? directives[copied]} ${source}`;
      }
      expect(judge()).toEqual([]);
    });
    fc.assert(property, { seed: 1 });
  });
});
