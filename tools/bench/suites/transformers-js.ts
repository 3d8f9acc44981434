import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { Browser, type Tab } from '../browser.js';
import { chrfScorer } from '../chrf.js';
import { T5_SMALL } from '../pack.js';
import { compareTimes, megabytes, printComparisons, printHeading, printTimings } from '../report.js';
import { sottoSite, transformersJsSite } from '../sites.js';
import type { Suite } from './suite.js';

function gzippedKilobytes(tab: Tab): number {
  return tab.loadedCode().reduce((total, file) => total + gzipSync(readFileSync(file)).length, 0) / 1000;
}

export const againstTransformersJs: Suite = (meterFor) =>
  Browser.with(async (browser) => {
    const meter = meterFor(T5_SMALL);
    const relaxed = await browser.open(sottoSite(meter.pack, 'relaxed'));
    const plain = await browser.open(sottoSite(meter.pack, 'plain'));
    const balanced = await browser.open(sottoSite(meterFor('starter').pack, 'relaxed', 'balanced'));
    const peer = await browser.open(transformersJsSite());

    const times = await meter.messages([relaxed, plain, balanced, peer]);
    const starts = await meter.starts([relaxed.restarting, peer.restarting]);
    const [relaxedTime, plainTime, balancedTime, peerTime] = times;

    printHeading(meter, browser.version);
    return {
      ratio: peerTime.medianMs / relaxedTime.medianMs,
      messages: printTimings('One message at a time', times, chrfScorer(meter.workload.references)),
      ...printComparisons(peer.name, [
        compareTimes('relaxed', 'Median time a message, relaxed SIMD', relaxedTime, peerTime, 8),
        compareTimes('plain', 'The same, plain SIMD', plainTime, peerTime, 3),
        compareTimes('balanced', 'The default quality, on the starter pack', balancedTime, peerTime, 3),
        compareTimes('start', 'From a cached model to the first translation', ...starts, 4),
        {
          key: 'memory',
          label: 'WebAssembly memory after the messages',
          unit: 'MB',
          ours: megabytes(await relaxed.memoryBytes()),
          peer: megabytes(await peer.memoryBytes()),
          bar: { limit: megabytes(meter.pack.bytes) + 40 },
        },
        {
          key: 'code',
          label: 'Script and WebAssembly loaded, gzipped',
          unit: 'kB',
          ours: Math.max(gzippedKilobytes(relaxed), gzippedKilobytes(plain)),
          peer: gzippedKilobytes(peer),
          bar: { limit: 500 },
        },
      ]),
    };
  });
