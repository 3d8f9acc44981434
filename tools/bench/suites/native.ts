import { chrfScorer } from '../chrf.js';
import { findFirefoxFiles } from '../firefox-files.js';
import { startLineProcess } from '../line-process.js';
import type { Meter } from '../measure.js';
import { T5_SMALL } from '../pack.js';
import { inCheckout } from '../paths.js';
import { printHeading, printTimings, type Figures } from '../report.js';
import { FROM, TO } from '../workload.js';
import type { Suite } from './suite.js';
import { inEachTier } from './tiers.js';

/** `paths` are the peer's arguments in native_peer.py. */
async function compare(meter: Meter, name: string, paths: string[], references?: string[]): Promise<Figures> {
  const ours = startLineProcess('Sotto, native', inCheckout('build/native/sotto-bench'), [meter.pack.models, FROM, TO]);
  const script = inCheckout('tools/bench/native_peer.py');
  const peer = startLineProcess(name, inCheckout('.toolchain/peers/bin/python'), [
    script,
    name.toLowerCase(),
    ...paths,
  ]);
  try {
    const times = await meter.messages([ours, peer]);
    const [ourTime, peerTime] = times;
    printHeading(meter, 'Native');
    return {
      ratio: peerTime.medianMs / ourTime.medianMs,
      messages: printTimings('One message at a time', times, chrfScorer(references)),
    };
  } finally {
    ours.close();
    peer.close();
  }
}

export const againstCTranslate2: Suite = (meterFor) => {
  const meter = meterFor(T5_SMALL);
  return compare(meter, 'CTranslate2', [inCheckout('build/bench/ctranslate2/t5-small')], meter.workload.references);
};

export const againstFxtranslate: Suite = (meterFor) =>
  inEachTier((folder) => {
    const { model, shortlist, vocabularies } = findFirefoxFiles(folder);
    if (shortlist === undefined) throw new Error(`${folder} has no shortlist`);
    const paths = [model, shortlist, ...vocabularies].map((file) => `${folder}/${file}`);
    return compare(meterFor(folder), 'fxtranslate', paths);
  });
