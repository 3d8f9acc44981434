// The GPU executor's slow checks, on the software adapter: see docs/webgpu.md.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { DEMO_MODELS, ROOT, TINY_MODELS } from '../support/paths.js';
import { dispatchesOf, launchWithGpu, openEnginePage, serveLibrary } from './gpu-page.js';

const MESSAGES = readFileSync(join(ROOT, 'tools/bench/messages.txt'), 'utf8').split('\n');
const HOUR = { timeout: 3_600_000 };

let browser, server, kit;
beforeAll(async () => {
  [browser, server] = await Promise.all([
    launchWithGpu(),
    serveLibrary({ '/starter/': DEMO_MODELS, '/tiny/': TINY_MODELS }),
  ]);
  kit = await openEnginePage(browser, server);
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));

const open = (models) => kit.evaluateHandle(({ open }, models) => open(models, { from: 'en', to: 'de' }), models);
async function translate(model, device, texts) {
  const results = await model.evaluate((model, args) => model.translate(...args), [device, texts]);
  expect(results[0].device).toBe(device);
  return results.map(({ targetIds }) => targetIds);
}

test('with the starter pack, both devices pick the same next token 97% of the time', HOUR, async () => {
  const model = await open('/starter/');
  const texts = MESSAGES.slice(0, 50);
  const [gpu, cpu] = [await translate(model, 'webgpu', texts), await translate(model, 'cpu', texts)];
  // Up to and with their first difference, both have chosen after the same prefix.
  const firstDifferences = gpu.map((ids, row) => ids.findIndex((id, place) => id !== cpu[row][place]));
  const agreed = firstDifferences.reduce((sum, place, row) => sum + (place < 0 ? gpu[row].length : place), 0);
  const steps = agreed + firstDifferences.filter((place) => place >= 0).length;
  console.log(`The same token at ${agreed} of ${steps} steps`);
  expect(agreed / steps).toBeGreaterThanOrEqual(0.97);

  // The starter has the layers of t5-small.
  await kit.evaluate(({ counters }) => (counters.rounds.length = 0));
  await translate(model, 'webgpu', ['Thank you.']);
  const [, step] = await kit.evaluate(({ counters }) => counters.rounds);
  expect(dispatchesOf(step)).toBeLessThanOrEqual(100);
  expect(dispatchesOf(step, /^MatMulNBits/)).toBe(6 * 6 + 1);
  await model.evaluate((model) => model.close());
});

test('GPU memory is flat over 200 messages', HOUR, async () => {
  const model = await open('/tiny/');
  const texts = MESSAGES.slice(0, 200);
  const memoryAfter = async (some) => {
    for (const text of some) await translate(model, 'webgpu', [text]);
    return kit.evaluate(({ counters }) => counters.memoryBytes);
  };
  // Buffers grow to fit the longest message, and ONNX Runtime keeps some of each size.
  const before = await memoryAfter(texts.toSorted((a, b) => b.length - a.length).filter((_, rank) => rank % 10 === 0));
  const after = await memoryAfter(texts);
  console.log(`GPU buffers: ${before} bytes before, ${after} after`);
  expect(after).toBeLessThanOrEqual(before * 1.01);
});
