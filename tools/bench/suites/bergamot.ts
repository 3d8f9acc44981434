import { Browser, type Tab } from '../browser.js';
import type { Meter } from '../measure.js';
import { compareTimes, megabytes, printComparisons, printHeading, printTimings } from '../report.js';
import type { Comparison, Figures } from '../report.js';
import { bergamotSite, sottoSite } from '../sites.js';
import type { Suite } from './suite.js';
import { inEachTier } from './tiers.js';

async function compareMemory(key: string, label: string, ours: Tab, peer: Tab): Promise<Comparison> {
  return {
    key,
    label,
    unit: 'MB',
    ours: megabytes(await ours.memoryBytes()),
    peer: megabytes(await peer.memoryBytes()),
    bar: { ratio: 5 },
  };
}

async function compare(browser: Browser, meter: Meter, folder: string): Promise<Figures> {
  const batchSize = meter.workload.batch.length;
  const batchLabel = `${batchSize} messages in one call`;
  const relaxed = await browser.open(sottoSite(meter.pack, 'relaxed'));
  const plain = await browser.open(sottoSite(meter.pack, 'plain'));
  const balanced = await browser.open(sottoSite(meter.pack, 'relaxed', 'balanced'));
  const peer = await browser.open(bergamotSite(folder));
  const batchingPeer = await browser.open(bergamotSite(folder, batchSize));

  const times = await meter.messages([relaxed, plain, balanced, peer]);
  const memory = await compareMemory('memory', 'WebAssembly memory after the messages', relaxed, peer);
  const batches = await meter.batch([relaxed, batchingPeer]);
  const starts = await meter.starts([relaxed.restarting, peer.restarting]);
  const [relaxedTime, plainTime, balancedTime, peerTime] = times;

  printHeading(meter, browser.version);
  return {
    ratio: peerTime.medianMs / relaxedTime.medianMs,
    messages: printTimings('One message at a time', times),
    batches: printTimings(batchLabel, batches),
    ...printComparisons(peer.name, [
      compareTimes('relaxed', 'Median time a message, relaxed SIMD', relaxedTime, peerTime, 4),
      compareTimes('plain', 'The same, plain SIMD', plainTime, peerTime, 1.5),
      compareTimes('balanced', 'The default quality, relaxed SIMD', balancedTime, peerTime, 1),
      compareTimes('batch', batchLabel, ...batches, 3),
      memory,
      await compareMemory('batchMemory', 'The same, after the batch', relaxed, batchingPeer),
      compareTimes('start', 'From a cached model to the first translation', ...starts, 3),
    ]),
  };
}

export const againstBergamot: Suite = (meterFor) =>
  inEachTier((folder) => Browser.with((browser) => compare(browser, meterFor(folder), folder)));
