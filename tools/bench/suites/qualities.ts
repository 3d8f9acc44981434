import { printSettings } from '../comparisons.js';
import { describeMessages, printHeading } from '../markdown.js';
import { startCommand } from '../running-command.js';
import type { Suite } from './suite.js';

/** What each setting of the reranker costs over the bare starter pack. */
export const acrossQualities: Suite = async (meterFor) => {
  const meter = meterFor('starter');
  const start = (quality: string) => startCommand(meter.pack, `\`${quality}\``, '--quality', quality);
  const bare = startCommand(meter.pack, '`--raw`', '--raw');
  const contenders = [bare, start('fast'), start('balanced'), start('best')] as const;
  try {
    const messages = await meter.messages(contenders, meter.workload.references);
    const [raw, fast, balanced, best] = messages;
    printHeading('Qualities', 'The starter pack in a running `sotto translate`.', describeMessages(meter));
    printSettings('Setting', messages, [
      { run: fast, base: raw, factor: 1.6 },
      { run: best, base: raw, factor: 25 },
    ]);
    return { ratio: raw.medianMs / balanced.medianMs, messages };
  } finally {
    for (const { close } of contenders) close();
  }
};
