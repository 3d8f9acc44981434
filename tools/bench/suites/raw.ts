import { writeFileSync } from 'node:fs';
import { printSettings } from '../comparisons.js';
import { describeMessages, figure, printHeading, printTable } from '../markdown.js';
import { T5_SMALL } from '../pack.js';
import { inCheckout } from '../paths.js';
import { race, type Contender } from '../race.js';
import { startCommand } from '../running-command.js';
import { FROM, TO, type Workload } from '../workload.js';
import type { Suite } from './suite.js';

const TERMS = 50_000;
const LONGEST_MESSAGE = 100_000;
/** With 200 messages, the longer text is the longest that the engine takes. */
const LENGTH_A_MESSAGE = 500;

/** Pairs of the messages' own words, so that most words begin some term, and some messages hold one. */
function writeGlossary(messages: string[]) {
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
  return { file, count: Math.min(rows.length, TERMS) };
}

async function printGrowth(contender: Contender, { messages, batch }: Workload): Promise<void> {
  const longer = Math.min(messages.length * LENGTH_A_MESSAGE, LONGEST_MESSAGE);
  const lengths = [longer / 10, longer];
  const units = { chat: `${batch.join(' ')} `, 'one word': 'ab', emoji: '😀' };
  const rows = [];
  for (const [name, unit] of Object.entries(units)) {
    const texts = lengths.map((length) => unit.repeat(length / unit.length + 1).slice(0, length));
    const [samples] = await race([contender], texts);
    rows.push([name, ...samples.map(({ ms }) => figure(ms))]);
  }
  printTable(
    ['One long message of', ...lengths.map((length) => `${length.toLocaleString('en')} characters, ms`)],
    rows,
  );
}

/** What the handling of messages costs over the bare model. */
export const againstRaw: Suite = async (meterFor) => {
  const meter = meterFor(T5_SMALL);
  const { pack, workload } = meter;
  const terms = writeGlossary(workload.batch);
  const contenders = [
    startCommand(pack, '`--raw`', '--raw'),
    startCommand(pack, '`fast`', '--quality=fast'),
    startCommand(pack, `\`fast\` with ${figure(terms.count)} terms`, '--quality=fast', '--glossary', terms.file),
  ] as const;
  try {
    const messages = await meter.messages(contenders);
    const [raw, fast, glossary] = messages;
    printHeading('The handling of messages', 't5-small in a running `sotto translate`.', describeMessages(meter));
    printSettings('Setting', messages, [
      { run: fast, base: raw, factor: 1.1 },
      { run: glossary, base: fast, factor: 2 },
    ]);
    await printGrowth(contenders[1], workload);
    return { ratio: raw.medianMs / fast.medianMs, messages };
  } finally {
    for (const { close } of contenders) close();
  }
};
