import { writeFileSync } from 'node:fs';
import { startCommand } from '../running-command.js';
import { T5_SMALL } from '../pack.js';
import { inCheckout } from '../paths.js';
import { race, type Contender } from '../race.js';
import { atMost, figure, printComparisons, printHeading, printTable, printTimings } from '../report.js';
import { FROM, TO } from '../workload.js';
import type { Suite } from './suite.js';

const TERMS = 50_000;
const LENGTHS = [5000, 20_000, 100_000];

/** Pairs of the messages' own words, so that most words begin some term, and some messages hold one. */
function writeGlossary(messages: string[]): string {
  const words = [
    ...new Set(
      messages
        .join(' ')
        .toLowerCase()
        .match(/[a-z]{4,}/g),
    ),
  ];
  const terms = words.flatMap((first) => words.map((second) => `${first} ${second}`));
  const step = Math.max(1, Math.floor(terms.length / TERMS));
  const rows = terms.filter((_, index) => index % step === 0).map((term) => `${term},${term.replace(' ', '')}ung`);
  const file = inCheckout('build/bench/glossary.csv');
  writeFileSync(file, [`${FROM},${TO}`, ...rows.slice(0, TERMS)].join('\n'));
  return file;
}

async function printGrowth(contender: Contender, messages: string[]): Promise<void> {
  const units = { 'Chat messages': `${messages.join(' ')} `, 'One word': 'ab', Emoji: '😀' };
  const rows = [];
  for (const [name, unit] of Object.entries(units)) {
    const texts = LENGTHS.map((length) => unit.repeat(length / unit.length + 1).slice(0, length));
    const [samples] = await race([contender], texts);
    rows.push([name, ...samples.map(({ ms }) => figure(ms))]);
  }
  printTable(['One message, ms', ...LENGTHS.map((length) => `${figure(length)} code units`)], rows);
}

/** What the handling of messages costs over the bare model, through a running `sotto translate`. */
export const againstRaw: Suite = async (meterFor) => {
  const meter = meterFor(T5_SMALL);
  const { pack, workload } = meter;
  const start = (name: string, ...options: string[]) => startCommand(pack, name, options);
  const contenders = [
    start('`--raw`', '--raw'),
    start('`fast`', '--quality=fast'),
    start(`A glossary of ${figure(TERMS)} terms`, '--quality=fast', '--glossary', writeGlossary(workload.batch)),
  ] as const;
  try {
    const times = await meter.messages(contenders);
    const [raw, fast, glossary] = times;
    printHeading(meter, `Node ${process.versions.node}`);
    const figures = {
      ratio: raw.medianMs / fast.medianMs,
      messages: printTimings('One message at a time', times),
      ...printComparisons('without', [atMost('fast', fast, raw, 1.1), atMost('glossary', glossary, fast, 2)]),
    };
    await printGrowth(contenders[1], workload.batch);
    return figures;
  } finally {
    for (const { close } of contenders) close();
  }
};
