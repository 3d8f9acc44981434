// When `auto` moves work to the GPU. The clock is simulated, so the devices can be of any speed.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Devices } from '../../web/src/host/devices.ts';

const GPU = { runtime: {} };

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('WebAssembly', { Suspending: true });
  vi.stubGlobal('navigator', { gpu: { requestAdapter: async () => ({ info: { isFallbackAdapter: false } }) } });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Its sample takes 100 ms on the CPU. The first one on the GPU compiles shaders. */
function work(kind, gpuMs) {
  const gpuTimes = [5000];
  const sample = (gpu) => new Promise((resolve) => setTimeout(resolve, gpu ? (gpuTimes.pop() ?? gpuMs) : 100));
  return { kind, sample };
}

async function spend(placement, ms) {
  placement.spent(ms);
  await vi.runAllTimersAsync();
}

test('the runtime is loaded only after seconds of wide work, which goes on meanwhile', async () => {
  const load = vi.fn(async () => GPU);
  const devices = new Devices(load);
  expect(devices.place('auto')).toBeUndefined();
  expect(devices.place('cpu', work('wide', 10))).toBeUndefined();
  const placement = devices.place('auto', work('wide', 10));
  await spend(placement, 3000);
  expect(load).not.toHaveBeenCalled();

  placement.spent(3000);
  await vi.advanceTimersByTimeAsync(4000);
  expect(await placement.gpu()).toBeUndefined();
  await vi.runAllTimersAsync();
  expect(await placement.gpu()).toBe(GPU);
});

test('each kind of work stays where it was faster', async () => {
  const devices = new Devices(async () => GPU);
  const [wins, loses] = [work('pool', 90), work('text', 110)].map((each) => devices.place('auto', each));
  await spend(wins, 5000);
  await spend(loses, 5000);
  expect([await wins.gpu(), await loses.gpu()]).toEqual([GPU, undefined]);
});

test('a failed download leaves the work on the CPU, and is tried again after as much work', async () => {
  const load = vi.fn(async () => GPU).mockRejectedValueOnce(new Error('offline'));
  const placement = new Devices(load).place('auto', work('wide', 10));
  await spend(placement, 5000);
  await spend(placement, 1000);
  expect([await placement.gpu(), load.mock.calls.length]).toEqual([undefined, 1]);
  await spend(placement, 4000);
  expect(await placement.gpu()).toBe(GPU);
});
