import { Browser } from '../browser.js';
import { compareTimes } from '../comparisons.js';
import { describeMessages } from '../markdown.js';
import type { Meter } from '../measure.js';
import { bergamotSite, sottoSite } from '../sites.js';
import { compareMedians, compareMemory, matchEachTier, type Match } from './match.js';
import type { Suite } from './suite.js';

async function play(browser: Browser, meter: Meter, folder: string): Promise<Match> {
  const batchSize = meter.workload.batch.length;
  const relaxed = await browser.open(sottoSite(meter.pack, 'relaxed'));
  const plain = await browser.open(sottoSite(meter.pack, 'plain'));
  const balanced = await browser.open(sottoSite(meter.pack, 'relaxed', 'balanced'));
  const peer = await browser.open(bergamotSite(folder));
  const batchingPeer = await browser.open(bergamotSite(folder, batchSize));

  const messages = await meter.messages([relaxed, plain, balanced, peer]);
  const memory = await compareMemory(relaxed, peer, { ratio: 5 });
  const batches = await meter.batch([relaxed, batchingPeer]);
  const batchMemory = await compareMemory(relaxed, batchingPeer, { ratio: 5 });
  const starts = await meter.starts([relaxed.restarting, peer.restarting]);
  return {
    setting: `${browser.version}. ${describeMessages(meter)}`,
    messages,
    comparisons: [
      ...compareMedians(messages, { relaxed: 6, plain: 1.5, balanced: 1 }, 'no model for the way back'),
      compareTimes('batch', `${batchSize} messages in one call`, ...batches, 3),
      compareTimes('start', 'From a cached model to the first translation', ...starts, 3),
      memory,
      { ...batchMemory, key: 'batchMemory', label: 'The same after that call' },
    ],
  };
}

export const againstBergamot: Suite = (meterFor) =>
  matchEachTier('Bergamot', (folder) => Browser.with((browser) => play(browser, meterFor(folder), folder)));
