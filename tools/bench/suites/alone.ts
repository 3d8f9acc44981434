import type * as Sotto from 'sotto-chat';
import { Browser } from '../browser.js';
import { T5_SMALL, type Pack } from '../pack.js';
import { inCheckout } from '../paths.js';
import { timed, type Contender } from '../race.js';
import { printHeading, printTimings } from '../report.js';
import { sottoSite } from '../sites.js';
import { FROM, TO } from '../workload.js';
import type { Suite } from './suite.js';

async function inNode({ models }: Pack): Promise<Contender> {
  const { Translator } = (await import(inCheckout('dist/node/index.js'))) as typeof Sotto;
  const translator = await Translator.create({ sourceLanguage: FROM, targetLanguage: TO, models });
  const { simd } = await translator.inspect();
  return { name: `Node, ${simd} SIMD`, translate: (text) => timed(() => translator.translate(text)) };
}

function asCommand(pack: Pack): Contender {
  return {
    name: '`sotto translate`, the whole process',
    translate: (text) => timed(() => pack.run('translate', text)),
  };
}

export const alone: Suite = (meterFor) =>
  Browser.with(async (browser) => {
    const meter = meterFor(T5_SMALL);
    const { pack, workload } = meter;
    const relaxed = await browser.open({ ...sottoSite(pack, 'relaxed', 'balanced'), name: 'Chromium, relaxed SIMD' });
    const plain = await browser.open({ ...sottoSite(pack, 'plain', 'balanced'), name: 'Chromium, plain SIMD' });
    const node = await inNode(pack);
    const command = asCommand(pack);

    const times = await meter.messages([relaxed, plain, node]);
    const batches = await meter.batch([relaxed, plain, node, command]);
    const starts = await meter.starts([relaxed.restarting, plain.restarting, command]);

    printHeading(meter, `${browser.version}, Node ${process.versions.node}`);
    printTimings('One message at a time', times);
    printTimings(`${workload.batch.length} messages in one call`, batches);
    printTimings('From a stored model to one translation', starts);
    return undefined;
  });
