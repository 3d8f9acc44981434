import { compareRuns, compareTimes } from '../comparisons.js';
import { findFirefoxFiles } from '../firefox-files.js';
import { startLineProcess } from '../line-process.js';
import { describeMessages } from '../markdown.js';
import type { Meter } from '../measure.js';
import { T5_SMALL } from '../pack.js';
import { inCheckout } from '../paths.js';
import { FROM, TO } from '../workload.js';
import { matchEachTier, reportMatch, type Match } from './match.js';
import type { Suite } from './suite.js';

/** `paths` are the peer's arguments in native_peer.py. */
async function play(meter: Meter, name: string, paths: string[], references?: string[]): Promise<Match> {
  const ours = startLineProcess('Sotto, native', inCheckout('build/native/sotto-bench'), [meter.pack.models, FROM, TO]);
  const script = [inCheckout('tools/bench/native_peer.py'), name.toLowerCase(), ...paths];
  const peer = startLineProcess(name, inCheckout('.toolchain/peers/bin/python'), script);
  try {
    const messages = await meter.messages([ours, peer], references);
    return {
      setting: `The native build. ${describeMessages(meter)}`,
      messages,
      comparisons: [compareTimes('median', 'Median message', ...messages), ...compareRuns(...messages)],
    };
  } finally {
    ours.close();
    peer.close();
  }
}

export const againstCTranslate2: Suite = async (meterFor) => {
  const meter = meterFor(T5_SMALL);
  const folder = inCheckout('build/bench/ctranslate2/t5-small');
  return reportMatch(
    'CTranslate2',
    meter.pack.name,
    await play(meter, 'CTranslate2', [folder], meter.workload.references),
  );
};

export const againstFxtranslate: Suite = (meterFor) =>
  matchEachTier('fxtranslate', (folder) => {
    const { model, shortlist, vocabularies } = findFirefoxFiles(folder);
    if (shortlist === undefined) throw new Error(`${folder} has no shortlist`);
    const paths = [model, shortlist, ...vocabularies].map((file) => `${folder}/${file}`);
    return play(meterFor(folder), 'fxtranslate', paths);
  });
