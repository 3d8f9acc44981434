import type { Device, Quality } from 'sotto-chat';
import { Browser, type Site, type Tab } from '../browser.js';
import { byKey, compareRuns, compareTimes, printComparisons } from '../comparisons.js';
import { figure, megabytes, printHeading, printTable } from '../markdown.js';
import { Meter, sum } from '../measure.js';
import { T5_SMALL, type Pack } from '../pack.js';
import { countGpuWork, type Round } from '../pages/gpu-counters.js';
import { sottoSite, transformersJsSite } from '../sites.js';
import type { Suite } from './suite.js';

/** Headless Chromium on Linux takes a real GPU only through Vulkan. Without one, it offers its software adapter. */
const VULKAN = ['--enable-features=Vulkan', '--use-angle=vulkan', '--disable-vulkan-surface', '--ignore-gpu-blocklist'];
const FLAGS = ['--enable-unsafe-webgpu', ...(process.platform === 'linux' ? VULKAN : [])];

/** `best` is timed on this share of the messages, since the CPU takes long over it. */
const BEST_SHARE = 0.15;

function site(pack: Pack, device: Device, quality: Quality): Site {
  const base = sottoSite(pack, 'relaxed');
  return { ...base, name: `Sotto, ${device}`, settings: { ...base.settings, device, quality } };
}

/** Runs in the page. Undefined if there is only a software adapter, or none. */
async function findGpu(): Promise<string | undefined> {
  const info = (await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' }))?.info;
  return info && !info.isFallbackAdapter ? `${info.vendor} ${info.architecture}` : undefined;
}

const dispatchesOf = (round: Round) => sum(Object.values(round.dispatches));

async function roundsOf(tab: Tab, text: string): Promise<Round[]> {
  await tab.inWorker('counters.rounds.length = 0');
  await tab.translate(text);
  return tab.inWorker('counters.rounds');
}

/** Counting slows the calls, so it has a tab of its own. */
async function countSteps(browser: Browser, { pack, workload }: Meter, quality: Quality) {
  const workerPrelude = `self.counters = (${String(countGpuWork)})()`;
  const tab = await browser.open({ ...site(pack, 'webgpu', quality), workerPrelude });
  const rounds = await roundsOf(tab, workload.messages[0] ?? '');
  const steps = rounds.map((round) => ({ ...round, dispatches: dispatchesOf(round) }));
  printTable(
    [`Step of a message at ${quality}`, 'Dispatches', 'Bytes uploaded', 'Bytes read back'],
    steps.map(({ dispatches, uploadedBytes, readBytes }, index) => [
      index === 0 ? '1, with the encoder' : String(index + 1),
      ...[dispatches, uploadedBytes, readBytes].map((count) => count.toLocaleString('en')),
    ]),
  );
  return { tab, steps };
}

/** Buffers grow to fit the longest message, so the first round through the messages is the warm-up. */
async function watchMemory(tab: Tab, { workload: { messages } }: Meter): Promise<number[]> {
  const sizes: number[] = [];
  for (let round = 0; round < 2; round++) {
    for (const text of messages) await tab.translate(text);
    sizes.push(megabytes(await tab.inWorker('counters.memoryBytes')));
  }
  console.log(
    `GPU buffers after ${messages.length} messages, and after as many again: ${sizes.map(figure).join(' and ')} MB.\n`,
  );
  return sizes;
}

async function time(browser: Browser, meter: Meter) {
  const { pack, workload } = meter;
  const onBoth = async (quality: Quality) =>
    [await browser.open(site(pack, 'webgpu', quality)), await browser.open(site(pack, 'cpu', quality))] as const;
  const fast = await onBoth('fast');
  const peer = await browser.open(transformersJsSite('webgpu'));
  const greedy = await meter.messages([...fast, peer]);
  const long = await meter.batch(fast);

  const share = (texts: string[]) => texts.slice(0, Math.ceil(BEST_SHARE * texts.length));
  const fewer = new Meter(pack, { ...workload, messages: share(workload.messages), warmUp: share(workload.warmUp) });
  const best = await fewer.messages(await onBoth('best'));
  const [onGpu, , peerRun] = greedy;
  const withPeer = [compareTimes('greedy', 'Median message', onGpu, peerRun, 2), ...compareRuns(onGpu, peerRun)];
  const withCpu = [
    compareTimes('fast', 'Median message', onGpu, greedy[1]),
    compareTimes('best', `Median of ${fewer.workload.messages.length} messages at \`best\``, ...best, 3),
    compareTimes('long', `${workload.batch.length} messages in one call`, ...long, 1),
  ];
  printComparisons(peer.name, { [pack.name]: withPeer });
  printComparisons('Sotto on the CPU', { [pack.name]: withCpu });
  return { ratio: peerRun.medianMs / onGpu.medianMs, ...byKey([...withPeer, ...withCpu]) };
}

export const onWebGpu: Suite = (meterFor) =>
  Browser.with(async (browser) => {
    const meter = meterFor(T5_SMALL);
    const gpu = await browser.evaluate(findGpu);
    printHeading('WebGPU', `${browser.version}, ${gpu ?? 'on the software adapter, so nothing is timed'}.`);
    const fast = await countSteps(browser, meter, 'fast');
    if (!gpu) return undefined;
    const best = await countSteps(browser, meter, 'best');
    const times = await time(browser, meter);
    return { ...times, gpu, steps: { fast: fast.steps, best: best.steps }, memory: await watchMemory(fast.tab, meter) };
  }, FLAGS);
