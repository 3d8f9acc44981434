import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { launchChromium } from '../support/chromium.js';
import { readJson, temporaryFolder } from '../support/folders.js';
import { DEMO_MODELS, DIST, FIXTURES, TINY_MODELS } from '../support/paths.js';
import { PATIENCE } from '../support/patience.js';
import { sotto } from '../support/sotto-command.js';
import { startStaticServer } from '../support/static-server.js';
import { describeLibrary, HELLO, HTML, makeKit } from '../web/library-contract.js';
import { GLOSSARY, IN_GERMAN, TICKET } from '../web/messages-contract.js';
import { storedCode } from './widget-driver.js';

let browser;
beforeAll(async () => (browser = await launchChromium()));
afterAll(() => browser?.close());

/** Lets the HTTP cache keep everything, good or bad, as a careless host does. */
const CACHE_FOR_AN_HOUR = { 'cache-control': 'max-age=3600' };

async function serve(models = TINY_MODELS, headers = CACHE_FOR_AN_HOUR) {
  const server = await startStaticServer({ '/sotto/': join(DIST, 'web'), '/sotto/models/': models }, { headers });
  server.fault(/^\/$/, () => ({ status: 200, headers: { 'content-type': 'text/html' }, body: HTML }));
  onTestFinished(() => server.close());
  return server;
}

/** A new visitor. `visit` loads the page, and `run` calls a scenario in it. The library finds `models/` by itself. */
async function arrive(server, script = '/sotto/index.js') {
  const page = await browser.newPage();
  const uncaught = [];
  page.on('pageerror', (error) => uncaught.push(error));
  onTestFinished(async () => {
    await page.close();
    expect(uncaught).toEqual([]);
  });
  await page.addInitScript(() => {
    window.workers = [];
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        window.workers.push(this);
      }
    };
  });
  let kit;
  const visit = async () => {
    await page.goto(server.url);
    const library = await page.evaluateHandle(`import('${script}').then((sotto) => [sotto])`);
    kit = await library.evaluateHandle(makeKit);
  };
  await visit();
  return { page, visit, run: (scenario, argument) => kit.evaluate(scenario, argument) };
}

const translateOnce = async ({ create, hello }) => {
  const translator = await create();
  return translator.translate(hello).finally(() => translator.destroy());
};
const failToCreate = ({ create, failure }) => failure(create());
const availability = ({ Translator, pair }) => Translator.availability(pair);
const storedFiles = async () => {
  const lists = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return lists
    .flat()
    .map(({ url }) => url.split('/models/')[1])
    .filter((path) => !path.startsWith('.code/'))
    .sort();
};
const shardsOf = (models, pack) => readJson(models, pack, 'manifest.json').shards.map(({ file }) => `${pack}/${file}`);
const shardRequests = (server) => server.requests.filter(({ path }) => path.endsWith('.bin')).length;
const beforeWorker = (server, code) => server.fault(/worker\.js$/, ({ body }) => ({ body: `${code};\n${body}` }));

describeLibrary(async (models) => (await arrive(await serve(models))).run);

describe('the model cache', () => {
  test('a second visit to the starter pack downloads no shard, and revalidates the rest', async () => {
    const server = await serve(DEMO_MODELS);
    const { run, visit } = await arrive(server);
    expect(await run(availability)).toBe('downloadable');
    expect(await run(() => caches.keys())).toEqual([]);
    const first = await run(translateOnce);
    expect(first).toMatch(/wie kann ich/);
    expect(shardRequests(server)).toBe(shardsOf(DEMO_MODELS, 'starter').length);

    await visit();
    server.requests.length = 0;
    expect(await run(translateOnce)).toBe(first);
    expect(server.requests).toEqual([
      { path: '/sotto/models/index.json', status: 304 },
      { path: '/sotto/models/starter/manifest.json', status: 304 },
    ]);
    expect(await run(availability)).toBe('available');
  });

  test.each(['altered', 'short', 'long'])('a copy that is %s is downloaded again, and replaced', async (damage) => {
    const server = await serve();
    const { run } = await arrive(server);
    await run(translateOnce);
    const spoil = async (_, [shard, how]) => {
      const cache = await caches.open((await caches.keys())[0]);
      const bytes = await (await cache.match(`/sotto/models/${shard}`)).bytes();
      const parts = { altered: [bytes.toReversed()], short: [bytes.subarray(0, -1)], long: [bytes, '\0'] }[how];
      await cache.put(`/sotto/models/${shard}`, new Response(new Blob(parts)));
    };
    await run(spoil, [shardsOf(TINY_MODELS, 'tiny-t5')[0], damage]);
    server.requests.length = 0;
    expect([await run(translateOnce), await run(translateOnce)]).toEqual([HELLO.de, HELLO.de]);
    expect(shardRequests(server)).toBe(1);
  });

  test("copies are used in a browser that cannot read a response into the caller's buffer", async () => {
    const server = await serve();
    const refuse = `{
      const { getReader } = ReadableStream.prototype;
      ReadableStream.prototype.getReader = function (options) {
        if (options?.mode) throw new TypeError('Not a byte stream');
        return getReader.call(this);
      };
    }`;
    beforeWorker(server, refuse);
    const { run } = await arrive(server);
    await run(translateOnce);
    server.requests.length = 0;
    expect([await run(translateOnce), shardRequests(server)]).toEqual([HELLO.de, 0]);
  });

  test('a stored model works with the network off, where the HTTP cache has nothing', async () => {
    const { page, run } = await arrive(await serve(TINY_MODELS, { 'cache-control': 'no-store' }));
    const withEveryPart = async ({ create }, texts) => {
      const translator = await create({ glossary: [{ en: 'ticket', de: 'Zauberticket' }] });
      return Promise.all(texts.map((text) => translator.translate(text))).finally(() => translator.destroy());
    };
    // This keeps the worker running while it stores its parts.
    await run(async ({ create }) => void (window.kept = await create()));
    const online = await run(withEveryPart, [TICKET, IN_GERMAN]);
    expect(online).toEqual([expect.stringContaining('Zauberticket'), IN_GERMAN]);
    await vi.waitUntil(async () => (await run(storedCode)).length === 4, PATIENCE);
    await run(() => window.kept.destroy());

    await page.context().setOffline(true);
    expect(await run(availability)).toBe('available');
    expect(await run(withEveryPart, [TICKET, IN_GERMAN])).toEqual(online);
    const error = await run(({ create, failure }) => failure(create({ targetLanguage: 'fr' })));
    expect(error).toMatchObject({
      code: 'unreachable-file',
      message: expect.stringContaining('tiny-fr/manifest.json'),
    });
  });

  test('a changed pack is fetched, and what the server no longer lists is dropped', async () => {
    const models = temporaryFolder(TINY_MODELS);
    const { run } = await arrive(await serve(models));
    await run(async ({ create }) => (await create({ sourceLanguage: 'de', targetLanguage: 'fr' })).destroy());
    expect(await run(storedFiles)).toEqual(expect.arrayContaining(shardsOf(models, 'tiny-fr')));

    rmSync(join(models, 'index.json'));
    await sotto([
      'add',
      join(FIXTURES, 'tiny-flan-t5'),
      '--models',
      models,
      ...'--name tiny-t5 --from en --to de'.split(' '),
    ]);
    expect(await run(availability)).toBe('downloadable');
    await run(translateOnce);
    expect(await run(storedFiles)).toEqual(
      ['index.json', 'tiny-t5/manifest.json', ...shardsOf(models, 'tiny-t5')].sort(),
    );
  });

  test('cache: false stores nothing', async () => {
    const { run } = await arrive(await serve());
    const text = await run(async ({ create, hello }) =>
      (await create({ cache: false, glossary: ['Acme'] })).translate(hello),
    );
    expect([text, await run(() => caches.keys())]).toEqual([HELLO.de, []]);
  });

  test('full storage does not stop translation', async () => {
    const server = await serve();
    const { page, run } = await arrive(server);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Storage.overrideQuotaForOrigin', { origin: server.url, quotaSize: 100_000 });
    expect(await run(translateOnce)).toBe(HELLO.de);
    expect(await run(availability)).toBe('downloadable');
  });

  test('refused storage and locks do not stop translation', async () => {
    const server = await serve();
    const refuse = `() => Promise.reject(new DOMException('Refused', 'SecurityError'))`;
    beforeWorker(server, `caches.open = caches.match = navigator.locks.request = ${refuse}`);
    const { run } = await arrive(server);
    expect(await run(translateOnce)).toBe(HELLO.de);
    expect(await run(storedFiles)).toEqual([]);
  });
});

describe('downloads', () => {
  const endless = (_, response) => {
    const write = () => response.write(Buffer.alloc(1 << 20));
    response.on('drain', write);
    write();
  };
  const dropped = ({ body }, response) => {
    response.writeHead(200, { 'content-length': body.length }).write(body.subarray(0, 1000), () => response.destroy());
  };
  const html = () => ({ headers: { 'content-type': 'text/html' }, body: HTML });
  const missing = () => ({ status: 404 });
  const cut = ({ body }) => ({ body: body.subarray(0, body.length >> 1) });

  test.each([
    ['.bin', 'never ends', endless, 'damaged-file'],
    ['.bin', 'breaks off', dropped, 'unreachable-file'],
    ['.bin', 'meets a server error', () => ({ status: 503 }), 'unreachable-file'],
    ['.wasm', 'is an HTML page', html, 'html-page'],
    ['.wasm', 'is an HTML page with the right type', () => ({ body: HTML }), 'html-page'],
    ['.wasm', 'is missing', missing, 'missing-file'],
    ['.wasm', 'is truncated', cut, 'damaged-file'],
    ['worker.js', 'is an HTML page', html, 'html-page'],
    ['worker.js', 'is missing', missing, 'missing-file'],
    ['worker.js', 'is truncated', cut, 'worker-died'],
  ])('%s %s: the error names it, and the repaired file works', async (file, _, change, code) => {
    const server = await serve();
    const repair = server.fault(new RegExp(`${file}$`), change);
    const { run } = await arrive(server);
    expect(await run(failToCreate)).toMatchObject({ code, message: expect.stringContaining(file) });
    expect(await run(storedFiles)).toEqual([]);
    repair();
    expect(await run(translateOnce)).toBe(HELLO.de);
  });

  test('a repaired manifest works although the server calls it unchanged', async () => {
    const server = await serve();
    server.fault(/manifest\.json$/, ({ headers }) => ({ headers: { ...headers, etag: '"same"' } }));
    const repair = server.fault(/manifest\.json$/, () => ({ body: '{"format": 99}' }));
    const { run } = await arrive(server);
    expect(await run(failToCreate)).toMatchObject({ code: 'invalid-pack' });
    repair();
    expect(await run(translateOnce)).toBe(HELLO.de);
  });

  test('WebAssembly with the wrong content type works', async () => {
    const server = await serve();
    server.fault(/\.wasm$/, () => ({ headers: { 'content-type': 'text/plain' } }));
    expect(await (await arrive(server)).run(translateOnce)).toBe(HELLO.de);
  });

  test('a download shows in the availability, and an abort ends it', async () => {
    const server = await serve();
    let held;
    const repair = server.fault(/tiny-t5.*\.bin$/, (_, response) => void (held = response));
    const { run } = await arrive(server);
    await run(async ({ create, failure }) => {
      await create({ targetLanguage: 'fr' });
      window.controller = new AbortController();
      window.outcome = failure(create({ signal: window.controller.signal }));
    });
    await vi.waitUntil(() => held, PATIENCE);
    expect(await run(availability)).toBe('downloading');
    expect(await run(() => (window.controller.abort('enough'), window.outcome))).toBe('enough');
    await vi.waitUntil(() => held.destroyed, PATIENCE);
    repair();
    expect(await run(translateOnce)).toBe(HELLO.de);
  });

  test('the library works from a second origin that allows it', async () => {
    const host = await serve(TINY_MODELS, { 'access-control-allow-origin': '*' });
    const shop = await serve(temporaryFolder());
    expect(await (await arrive(shop, `${host.url}/sotto/index.js`)).run(translateOnce)).toBe(HELLO.de);
  });

  test("a content security policy needs only 'wasm-unsafe-eval', and the error says so", async () => {
    const under = async (policy) => (await arrive(await serve(TINY_MODELS, { 'content-security-policy': policy }))).run;
    expect(await (await under("default-src 'self' 'wasm-unsafe-eval'"))(translateOnce)).toBe(HELLO.de);
    const forbidden = await under("default-src 'self'");
    const error = await forbidden(failToCreate);
    expect(await forbidden(availability)).toBe('unavailable');
    expect(error).toMatchObject({
      code: 'unsupported-environment',
      message: expect.stringContaining('wasm-unsafe-eval'),
    });
  });
});

test("the polyfill runs code for the browsers' API, and leaves a browser's own alone unless forced", async () => {
  const { page, run } = await arrive(await serve());
  await page.evaluate(
    "delete window.Translator; import('/sotto/polyfill.js').then((module) => void (window.install = module.install))",
  );
  const seen = await run(async ({ hello }) => {
    const { install } = window;
    const pair = { sourceLanguage: 'en', targetLanguage: 'de' };
    const polyfill = window.Translator;
    let event;
    const translator = await polyfill.create({ ...pair, monitor: (m) => (m.ondownloadprogress = (e) => (event = e)) });
    const texts = [await translator.translate({ toString: () => hello })];
    for await (const chunk of translator.translateStreaming(hello)) texts.push(chunk);

    window.Translator = 'native';
    install();
    const kept = window.Translator;
    install({ force: true, models: '/elsewhere/' });
    const { message } = await window.Translator.create(pair).catch((error) => error);
    return { texts, kept, message, typed: translator instanceof polyfill && event instanceof ProgressEvent };
  });
  const message = expect.stringContaining('/elsewhere/index.json');
  expect(seen).toEqual({ texts: [HELLO.de, HELLO.de], kept: 'native', message, typed: true });
});

describe('the parts that are loaded on demand', () => {
  const requestsFor = (server, pattern) => server.requests.filter(({ path }) => pattern.test(path)).length;
  const withGlossary = (server) => {
    server.fault(/terms\.csv$/, () => ({ status: 200, body: GLOSSARY }));
    return server;
  };

  test('are not loaded for a plain message, and work from a second origin', async () => {
    const host = await serve(TINY_MODELS, { 'access-control-allow-origin': '*' });
    const { run } = await arrive(withGlossary(await serve(temporaryFolder())), `${host.url}/sotto/index.js`);
    await run(translateOnce);
    expect(requestsFor(host, /glossary-reader|language-detector/)).toBe(0);
    const texts = await run(
      async ({ create }, texts) => {
        const translator = await create({ glossary: 'terms.csv' });
        return Promise.all(texts.map((text) => translator.translate(text)));
      },
      [TICKET, IN_GERMAN],
    );
    expect(texts).toEqual([expect.stringContaining('Zauberticket'), IN_GERMAN]);
  });

  test('a glossary is downloaded once, and outlives the worker', async () => {
    const server = withGlossary(await serve());
    const { run } = await arrive(server);
    const seen = await run(async ({ create, failure, long }, text) => {
      const translator = await create({ glossary: new URL('/terms.csv', location.href) });
      const before = await translator.translate(text);
      const outcome = failure(translator.translate(long));
      window.workers[0].terminate();
      return { before, code: (await outcome).code, after: await translator.translate(text) };
    }, TICKET);
    expect(seen).toEqual({ before: expect.stringContaining('Zauberticket'), code: 'worker-died', after: seen.before });
    expect(requestsFor(server, /terms\.csv/)).toBe(1);
  });

  const tokensOf = async (_, text) => (await window.chat.translate({ sender: 'agent', text })).tokens;
  const openChat = async ({ Conversation }) => {
    window.chat = await Conversation.create({ languages: { customer: 'de', agent: 'en' } });
  };

  test('without its reader a glossary fails, without the detector a message is translated, and both recover', async () => {
    const server = await serve();
    const repair = server.fault(/(glossary-reader|language-detector)\.js$/, () => ({ status: 404 }));
    const { run } = await arrive(server);
    const tryGlossary = ({ create, failure }) => failure(create({ glossary: ['Acme'] }));
    await run(openChat);
    expect(await run(tokensOf, IN_GERMAN)).toBeGreaterThan(0);
    expect(await run(tryGlossary)).toMatchObject({
      code: 'unreachable-file',
      message: expect.stringContaining('glossary-reader.js'),
    });
    repair();
    expect([await run(tokensOf, IN_GERMAN), await run(tryGlossary)]).toEqual([0, 'no failure']);
  });

  test('a message does not wait for ever for the detector', async () => {
    const server = await serve();
    beforeWorker(server, 'const later = setTimeout; self.setTimeout = (action, ms) => later(action, ms / 100)');
    let deliver;
    const delivered = new Promise((resolve) => (deliver = resolve));
    server.fault(/language-detector\.js$/, () => delivered);
    const { run } = await arrive(server);
    await run(openChat);
    expect(await run(tokensOf, IN_GERMAN)).toBeGreaterThan(0);
    deliver({});
    await vi.waitUntil(async () => (await run(tokensOf, IN_GERMAN)) === 0, PATIENCE);
  });
});

describe('the worker', () => {
  test('is shared by equal settings, and ends with its last instance', async () => {
    const { page, run } = await arrive(await serve());
    const builds = await run(async ({ create }) => {
      window.all = await Promise.all([create(), create({ models: 'sotto/models' }), create({ simd: 'plain' })]);
      return Promise.all(window.all.map(async (translator) => (await translator.inspect()).simd));
    });
    expect(builds).toEqual(['relaxed', 'relaxed', 'plain']);
    expect(await run(() => window.workers.length)).toBe(2);
    await run(() => window.all.forEach((translator) => translator.destroy()));
    await vi.waitUntil(() => page.workers().length === 0, PATIENCE);
  });

  test('ends when it is idle, if its packs are stored, and the next call starts another', async () => {
    const server = await serve();
    beforeWorker(server, 'const later = setTimeout; self.setTimeout = (action, ms) => later(action, ms / 10_000)');
    const { page, run } = await arrive(server);
    await run(async ({ create }) => void (window.both = [await create({ cache: false }), await create()]));
    await vi.waitUntil(() => page.workers().length === 1, PATIENCE);
    server.requests.length = 0;
    const texts = await run(({ hello }) => Promise.all(window.both.map((translator) => translator.translate(hello))));
    expect(texts).toEqual([HELLO.de, HELLO.de]);
    expect([await run(() => window.workers.length), shardRequests(server)]).toEqual([3, 0]);
  });

  /** The worker meets its end when it gets the text "die", and never sees that call. */
  const onDie = (action) => `addEventListener('message', (event) => {
    if (event.data.call?.message?.text === 'die') { event.stopImmediatePropagation(); ${action} } })`;

  test.each([
    ['throws', onDie(`throw new Error('Broken')`), /Broken/],
    ['closes itself', onDie('close()'), /closed or killed/],
    ['is terminated', onDie(''), /closed or killed/],
  ])('that %s fails the running call, and the same instance goes on', async (how, code, cause) => {
    const server = await serve();
    beforeWorker(server, code);
    const { run } = await arrive(server);
    const seen = await run(async ({ create, failure, hello }, terminate) => {
      const translator = await create();
      const outcome = failure(translator.translate('die'));
      if (terminate) window.workers[0].terminate();
      return { error: await outcome, text: await translator.translate(hello) };
    }, how === 'is terminated');
    const error = { code: 'worker-died', name: 'UnknownError', message: expect.stringMatching(cause) };
    expect(seen).toEqual({ error, text: HELLO.de });
    expect(shardRequests(server)).toBe(shardsOf(TINY_MODELS, 'tiny-t5').length);
  });

  test('that comes back to a missing file reports it, and the same instance goes on after the repair', async () => {
    const server = await serve();
    const { run } = await arrive(server);
    await run(async ({ create, failure, long }) => {
      window.translator = await create();
      const outcome = failure(window.translator.translate(long));
      window.workers[0].terminate();
      await outcome;
    });
    const repair = server.fault(/manifest\.json$/, () => ({ status: 404 }));
    const error = await run(({ failure, hello }) => failure(window.translator.translate(hello)));
    expect(error).toMatchObject({ code: 'missing-file' });
    repair();
    expect(await run(({ hello }) => window.translator.translate(hello))).toBe(HELLO.de);
  });

  test('that never answers is given up', async () => {
    const server = await serve();
    server.fault(/worker\.js$/, () => ({ body: '' }));
    const { page, run } = await arrive(server);
    await page.clock.install();
    const outcome = run(failToCreate);
    for (const launches of [1, 2]) {
      await vi.waitUntil(() => run((_, count) => window.workers.length >= count, launches), PATIENCE);
      await page.clock.runFor(30_000);
    }
    expect(await outcome).toMatchObject({ code: 'worker-died', message: expect.stringContaining('no sign') });
  });
});
