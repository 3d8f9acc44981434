import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { Browser, type Tab } from '../browser.js';
import { compareTimes, type Comparison } from '../comparisons.js';
import { describeMessages, megabytes } from '../markdown.js';
import { sum } from '../measure.js';
import { T5_SMALL } from '../pack.js';
import { sottoSite, transformersJsSite } from '../sites.js';
import { compareMedians, compareMemory, reportMatch } from './match.js';
import type { Suite } from './suite.js';

/** What Sotto may hold beside the pack. */
const SPARE_MEGABYTES = 40;

const gzippedKilobytes = (tab: Tab) => sum(tab.loadedCode().map((file) => gzipSync(readFileSync(file)).length)) / 1000;

export const againstTransformersJs: Suite = (meterFor) =>
  Browser.with(async (browser) => {
    const meter = meterFor(T5_SMALL);
    const relaxed = await browser.open(sottoSite(meter.pack, 'relaxed'));
    const plain = await browser.open(sottoSite(meter.pack, 'plain'));
    const balanced = await browser.open(sottoSite(meterFor('starter').pack, 'relaxed', 'balanced'));
    const peer = await browser.open(transformersJsSite());
    const compareCode = (key: string, label: string): Comparison => {
      const ours = Math.max(gzippedKilobytes(relaxed), gzippedKilobytes(plain));
      return { key, label, unit: 'kB', ours, peer: gzippedKilobytes(peer) };
    };

    const firstCode = compareCode('code', 'Gzipped script and WebAssembly for one message');
    const messages = await meter.messages([relaxed, plain, balanced, peer], meter.workload.references);
    const starts = await meter.starts([relaxed.restarting, peer.restarting]);
    return reportMatch(peer.name, meter.pack.name, {
      setting: `${browser.version}. ${describeMessages(meter)}`,
      messages,
      comparisons: [
        ...compareMedians(messages, { relaxed: 12, plain: 3, balanced: 3 }, 'the starter pack'),
        compareTimes('start', 'From a cached model to the first translation', ...starts, 4),
        await compareMemory(relaxed, peer, { limit: megabytes(meter.pack.bytes) + SPARE_MEGABYTES }),
        { ...firstCode, goal: { limit: 500 } },
        compareCode('allCode', 'The same after all messages'),
      ],
    });
  });
