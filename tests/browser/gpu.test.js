// The GPU executor beside the CPU's, for each architecture. One page serves all, since compiling shaders is the slow part.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readJson } from '../support/folders.js';
import { FIXTURES } from '../support/paths.js';
import { sotto } from '../support/sotto-command.js';
import { dispatchesOf, launchWithGpu, openEnginePage, serveLibrary } from './gpu-page.js';

/**
 * Both executors have the same int8 weights. The GPU computes in float32, so what parts them is the CPU's rounding of
 * activations to 7 bits. That is one of the two independent errors that tests/core/network_test.cc holds under this
 * many nats a token together.
 */
const MEAN_ERROR = 0.03;

/** `products` counts the decoder's and the output layer's, with a self-attention's three as one. */
const MODELS = [
  { name: 'tiny-t5', products: 13, simd: 'auto' },
  { name: 'tiny-flan-t5', products: 15, simd: 'auto' },
  // The plain build lays weights out in another way.
  { name: 'tiny-marian', products: 13, simd: 'plain' },
  { name: 'tiny-ssru-en-de', products: 13, simd: 'auto' },
];
const DIRECTION = { from: 'en', to: 'de' };

let browser, server, kit, folder;
beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'sotto-gpu-'));
  for (const { name } of MODELS) await sotto(['add', join(FIXTURES, name), '--models', join(folder, name)]);
  [browser, server] = await Promise.all([launchWithGpu(), serveLibrary({ '/models/': folder })]);
  kit = await openEnginePage(browser, server);
});
afterAll(async () => {
  await Promise.all([browser?.close(), server?.close()]);
  rmSync(folder, { recursive: true });
});

const open = (name, simd) =>
  kit.evaluateHandle(({ open }, args) => open(...args), [`/models/${name}/`, DIRECTION, simd]);
const casesOf = (name) =>
  readJson(FIXTURES, name, 'expected.json').cases.filter(({ from, to }) => from === 'en' && to === 'de');
const translate = (model, ...args) => model.evaluate((model, args) => model.translate(...args), args);
const takeRounds = () => kit.evaluate(({ counters }) => counters.rounds.splice(0));

function meanDistance(these, those) {
  const [a, b] = [these.flat(), those.flat()];
  expect(a).toHaveLength(b.length);
  return a.reduce((sum, value, index) => sum + Math.abs(value - b[index]), 0) / a.length;
}

async function expectSameOnBoth(model, texts, options) {
  const [gpu, cpu] = [await translate(model, 'webgpu', texts, options), await translate(model, 'cpu', texts, options)];
  for (const [index, { device, text, confidence }] of gpu.entries()) {
    expect(device).toBe('webgpu');
    // Where the model is unsure, two translations can tie, and either may win.
    if (confidence > 0.9) expect(text).toBe(cpu[index].text);
    expect(Math.abs(Math.log(confidence / cpu[index].confidence))).toBeLessThan(MEAN_ERROR);
  }
}

describe.each(MODELS)('$name', ({ name, products, simd }) => {
  const cases = casesOf(name);
  const sources = cases.map(({ source }) => source);
  let model;
  beforeAll(async () => (model = await open(name, simd)));
  afterAll(() => model.evaluate((model) => model.close()));

  test('log-probabilities agree with the CPU’s, and are nearer to PyTorch’s', async () => {
    // Marian's are over 256 tokens, which take more than one pass.
    const scored = name === 'tiny-marian' ? [...cases, ...cases.slice(0, 8)] : cases.slice(0, 8);
    const score = (device) => model.evaluate((model, args) => model.score(...args), [device, scored]);
    const [gpu, cpu] = [await score('webgpu'), await score('cpu')];
    const reference = scored.map((each) => each.log_probabilities);
    expect(meanDistance(gpu, cpu)).toBeLessThan(MEAN_ERROR);
    expect(meanDistance(gpu, reference)).toBeLessThan(meanDistance(cpu, reference));
    // This reference has the same int8 weights, so only the order of sums in float32 differs.
    if (name.includes('ssru')) expect(meanDistance(gpu, reference)).toBeLessThan(1e-4);
  });

  test('greedy search has every product done on the GPU, and moves the same few bytes at each step', async () => {
    await takeRounds();
    await expectSameOnBoth(model, sources.slice(0, 1));
    const [, ...steps] = await takeRounds();
    expect(steps.length).toBeGreaterThan(5);
    for (const step of steps) {
      expect(dispatchesOf(step, /^MatMulNBits/)).toBe(products);
      // Two tokens with their log-probabilities.
      expect(step).toMatchObject({ readBytes: 16, uploadedBytes: steps[0].uploadedBytes });
    }
    // Six such layers, and the four dispatches around them, make t5-small's 100.
    if (name === 'tiny-t5') expect(dispatchesOf(steps[0])).toBeLessThanOrEqual(2 * 16 + 4);
  });

  // Flan-T5 differs from T5 in no way that search could notice.
  if (name === 'tiny-flan-t5') return;

  test('a beam over several sources, which outgrows its first cache, finds the same', async () => {
    await expectSameOnBoth(model, sources.slice(1, 4), { beam: 6 });
  });

  test('best draws and scores its pool there', async () => {
    const [result] = await translate(model, 'webgpu', ['Thank you.'], { raw: false, quality: 'best', samples: 8 });
    const [onCpu] = await translate(model, 'cpu', ['Thank you.'], { raw: false, quality: 'best', samples: 8 });
    expect(result).toMatchObject({ text: onCpu.text, device: 'webgpu' });
  });
});

test('calls that arrive while the GPU works, even one that throws, disturb nothing', async () => {
  const model = await open('tiny-t5');
  const [first, second] = casesOf('tiny-t5');
  const seen = await model.evaluate(
    async (model, sources) => {
      const onGpu = Promise.all(sources.map((source) => model.translate('webgpu', [source])));
      const meanwhile = [];
      let isDone = false;
      onGpu.finally(() => (isDone = true));
      while (!isDone) {
        await new Promise((resolve) => setTimeout(resolve, 100));
        const { code } = await model.translate('cpu', ['x'], { beam: 1000 }).catch((error) => error);
        meanwhile.push([code, (await model.translate('cpu', sources))[0].text]);
      }
      return { results: (await onGpu).flat(), meanwhile };
    },
    [first.source, second.source],
  );
  expect(seen.results).toMatchObject(
    [first, second].map(({ translation }) => ({ text: translation, device: 'webgpu' })),
  );
  expect(new Set(seen.meanwhile.map(String))).toEqual(new Set([`too-long,${first.translation}`]));
});

test('a batch that outgrows the limit on a buffer goes to the CPU, and the next one to the GPU', async () => {
  const model = await open('tiny-t5');
  const [{ source, translation }] = casesOf('tiny-t5');
  await translate(model, 'webgpu', ['Hi']);
  await kit.evaluate(() => {
    window.limits = Object.getOwnPropertyDescriptor(GPUDevice.prototype, 'limits');
    Object.defineProperty(GPUDevice.prototype, 'limits', { get: () => ({ maxStorageBufferBindingSize: 1024 }) });
  });
  expect(await translate(model, 'webgpu', [source])).toMatchObject([{ text: translation, device: 'cpu' }]);
  await kit.evaluate(() => void Object.defineProperty(GPUDevice.prototype, 'limits', window.limits));
  expect(await translate(model, 'webgpu', [source])).toMatchObject([{ text: translation, device: 'webgpu' }]);
});

test('a refused allocation in the middle of a beam leaves the rest to the CPU', async () => {
  const model = await open('tiny-t5');
  const sources = casesOf('tiny-t5')
    .slice(1, 4)
    .map(({ source }) => source);
  await kit.evaluate(({ counters }) => {
    const { createBuffer } = GPUDevice.prototype;
    counters.rounds.length = 0;
    GPUDevice.prototype.createBuffer = function (descriptor) {
      return createBuffer.call(this, counters.rounds.length > 2 ? { ...descriptor, size: 2 ** 40 } : descriptor);
    };
  });
  const results = await translate(model, 'webgpu', sources, { beam: 6 });
  expect((await takeRounds()).length).toBeGreaterThan(2);
  expect(results).toEqual(await translate(model, 'cpu', sources, { beam: 6 }).then(withRoughConfidence));
});

const withRoughConfidence = (results) =>
  results.map((result) => ({ ...result, confidence: expect.closeTo(result.confidence, 1) }));
