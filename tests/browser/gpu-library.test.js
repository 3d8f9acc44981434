// The option `device`, through the library and its worker.
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { countGpuWork } from '../../tools/bench/pages/gpu-counters.ts';
import { DIST, TINY_MODELS } from '../support/paths.js';
import { HELLO } from '../web/library-contract.js';
import { launchWithGpu, serveLibrary } from './gpu-page.js';

let browser;
beforeAll(async () => (browser = await launchWithGpu()));
afterAll(() => browser?.close());

/** `prelude` runs in the worker before its script. The page takes the library from another origin, as from a CDN. */
async function visit(prelude) {
  const library = await serveLibrary({ '/sotto/models/': TINY_MODELS });
  const site = await serveLibrary({}, `${library.url} blob:`);
  library.fault(/worker\.js$/, ({ body }) => ({ body: `${prelude};\n${body}` }));
  const page = await browser.newPage();
  onTestFinished(() => Promise.all([page.close(), library.close(), site.close()]));
  await page.goto(site.url);
  await page.evaluate(`import('${library.url}/sotto/index.js').then((sotto) => void (window.sotto = sotto))`);
  return {
    page,
    library,
    /** Resolves to the error, if there is one. */
    create: (options) =>
      page.evaluate(async (options) => {
        try {
          window.chat = await window.sotto.Conversation.create({
            languages: { customer: 'de', agent: 'en' },
            ...options,
          });
        } catch ({ name, code, message }) {
          return { name, code, message };
        }
      }, options),
    say: (text) => page.evaluate((text) => window.chat.translate({ sender: 'agent', text }, { history: [] }), text),
    gpuRequests: () => library.requests.filter(({ path }) => /gpu|onnx/.test(path)),
  };
}

test('a runtime that did not arrive is a typed error, and a device lost mid-message ends on the CPU', async () => {
  const { page, library, create, say } = await visit(`self.counters = (${countGpuWork})()`);
  const options = { device: 'webgpu', quality: 'fast' };
  const repair = library.fault(/onnxruntime/, ({ body }) => ({ body: body.subarray(0, 1000) }));
  expect(await create(options)).toMatchObject({ name: 'NetworkError', code: 'damaged-file' });
  repair();
  expect(await create(options)).toBeUndefined();
  expect(await say(HELLO.en)).toMatchObject({ text: HELLO.de, device: 'webgpu' });

  const worker = page.workers().at(-1);
  await worker.evaluate(() => {
    const { counters } = self;
    counters.rounds.length = 0;
    counters.onRound = () => counters.rounds.length === 4 && counters.device.destroy();
  });
  expect(await say(HELLO.en)).toMatchObject({ text: HELLO.de, device: 'cpu' });
  expect(await worker.evaluate(() => self.counters.rounds.length)).toBe(4);
  expect(await say(HELLO.en)).toMatchObject({ text: HELLO.de, device: 'cpu' });
  expect(await create(options)).toMatchObject({
    code: 'unsupported-environment',
    message: expect.stringContaining('given up'),
  });
});

test.each([
  ['WebGPU', 'delete WorkerNavigator.prototype.gpu'],
  ['JavaScript Promise Integration', 'delete WebAssembly.Suspending'],
  ['a GPU', 'navigator.gpu.requestAdapter = async () => null'],
])('without %s, webgpu is a typed error and auto translates', async (lacking, prelude) => {
  const { create, say, gpuRequests } = await visit(prelude);
  const message = expect.stringContaining(lacking);
  expect(await create({ device: 'webgpu' })).toEqual({
    name: 'NotSupportedError',
    code: 'unsupported-environment',
    message,
  });
  await create({});
  expect(await say(HELLO.en)).toMatchObject({ text: HELLO.de, device: 'cpu' });
  expect(gpuRequests()).toEqual([]);
});

test('auto loads nothing for a software adapter, however long the work takes', async () => {
  const slowClock = 'let now = 0; performance.now = () => (now += 10_000)';
  const spy =
    'const ask = navigator.gpu.requestAdapter.bind(navigator.gpu); navigator.gpu.requestAdapter = (options) => (self.adapter = ask(options))';
  const { page, create, say, gpuRequests } = await visit(`${slowClock}; ${spy}`);
  expect(await create({ device: 'gpu' })).toMatchObject({ code: 'invalid-argument' });
  await create({ quality: 'fast' });
  const long = `${HELLO.en} `.repeat(40);
  await say(long);
  expect(
    await page
      .workers()
      .at(-1)
      .evaluate(async () => (await self.adapter).info.isFallbackAdapter),
  ).toBe(true);
  expect(await say(long)).toMatchObject({ device: 'cpu' });
  expect(gpuRequests()).toEqual([]);
});

test('the demo’s benchmark times the CPU, gives a result to copy, and no time for a software adapter', async () => {
  const server = await serveLibrary({ '/': join(DIST, 'demo'), '/sotto/models/': TINY_MODELS });
  const page = await browser.newPage();
  onTestFinished(() => Promise.all([page.close(), server.close()]));
  await page.goto(`${server.url}/benchmark.html`);
  await page.getByRole('button', { name: 'Run the benchmark' }).click();
  await page.getByText('Done. GPU: only a software adapter').waitFor();
  const rows = (await page.getByLabel('The result, as Markdown').inputValue()).match(/\| [\d,]+ ms \| not run \|/g);
  expect([rows.length, await page.locator('tbody tr').count()]).toEqual([8, 8]);
});
