import { chrfScorer } from '../chrf.js';
import { atMost, printComparisons, printHeading, printTimings } from '../report.js';
import { startCommand } from '../running-command.js';
import type { Suite } from './suite.js';

/** What each setting of the reranker costs over the bare starter pack. */
export const acrossQualities: Suite = async (meterFor) => {
  const meter = meterFor('starter');
  const start = (quality: string) => startCommand(meter.pack, `\`${quality}\``, ['--quality', quality]);
  const contenders = [
    startCommand(meter.pack, '`--raw`', ['--raw']),
    start('fast'),
    start('balanced'),
    start('best'),
  ] as const;
  try {
    const times = await meter.messages(contenders);
    const [raw, fast, balanced, best] = times;
    printHeading(meter, `Node ${process.versions.node}`);
    return {
      ratio: raw.medianMs / balanced.medianMs,
      messages: printTimings('One message at a time', times, chrfScorer(meter.workload.references)),
      ...printComparisons('without', [atMost('fast', fast, raw, 1.6), atMost('best', best, raw, 25)]),
    };
  } finally {
    for (const { close } of contenders) close();
  }
};
