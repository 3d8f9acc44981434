import type * as Sotto from 'sotto-chat';
import { Browser } from '../browser.js';
import { describeMessages, figure, printHeading, printTable } from '../markdown.js';
import type { Pack } from '../pack.js';
import { inCheckout } from '../paths.js';
import { race, timed, type Contender } from '../race.js';
import { sottoSite } from '../sites.js';
import { FROM, TO } from '../workload.js';
import type { Suite } from './suite.js';

async function inNode({ models }: Pack): Promise<Contender> {
  const { Translator } = (await import(inCheckout('dist/node/index.js'))) as typeof Sotto;
  const translator = await Translator.create({ sourceLanguage: FROM, targetLanguage: TO, models });
  const { simd } = await translator.inspect();
  return { name: `Node, ${simd} SIMD`, translate: (text) => timed(() => translator.translate(text)) };
}

/** `Translator.translate` with its default settings. */
export const inLibrary: Suite = (meterFor) =>
  Browser.with(async (browser) => {
    const meter = meterFor('starter');
    const { pack, workload } = meter;
    const inChromium = (simd: 'relaxed' | 'plain') =>
      browser.open({ ...sottoSite(pack, simd, 'balanced'), name: `Chromium, ${simd} SIMD` });
    const contenders = [await inChromium('relaxed'), await inChromium('plain'), await inNode(pack)];

    const runs = await meter.messages(contenders);
    const counts = [Math.ceil(workload.batch.length / 10), workload.batch.length];
    const texts = counts.map((count) => workload.batch.slice(0, count).join('\n'));
    const calls = await race(contenders, texts);

    printHeading('The library', 'The starter pack at `balanced`.', describeMessages(meter));
    printTable(
      ['`translate` in', 'Median, ms', 'p95, ms', ...counts.map((count) => `${count} in one call, ms`)],
      runs.map(({ name, medianMs, p95Ms }, index) => [
        name,
        ...[medianMs, p95Ms, ...(calls[index] ?? []).map(({ ms }) => ms)].map(figure),
      ]),
    );
    return undefined;
  });
