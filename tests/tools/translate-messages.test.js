import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { temporaryFolder } from '../support/folders.js';
import { TINY_MODELS } from '../support/paths.js';
import { fromJsonl, runSotto, sotto, toJsonl } from '../support/sotto-command.js';
import { GLOSSARY, IN_GERMAN, TICKET } from '../web/messages-contract.js';

const EN_DE = ['--models', TINY_MODELS, '--from', 'en', '--to', 'de'];

function glossary(content) {
  const file = join(temporaryFolder(), 'Begriffe #1 (100%).csv');
  writeFileSync(file, content);
  return ['--glossary', file];
}

async function addFields(args, rows) {
  return fromJsonl(await sotto([...args, ...EN_DE], { input: toJsonl(rows) }));
}

describe('--glossary', () => {
  test('takes the languages of "source" and "target" from --from and --to', async () => {
    const option = glossary('source\ttarget\nticket\tZauberticket');
    expect(await sotto(['translate', ...EN_DE, ...option, TICKET])).toContain('Zauberticket');
    expect(await runSotto(['translate', '--models', TINY_MODELS, '--jsonl', ...option])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`${option[1]}: row 2: Nothing says in which languages`),
    });
  });

  test('may have 50,000 terms', async () => {
    const others = Array.from({ length: 50_000 }, (_, index) => `part ${index};Teil ${index}\n`).join('');
    const option = glossary(GLOSSARY.replace('\n', `\n${others}`));
    const [row] = await addFields(['translate', '--jsonl', ...option], [{ source: TICKET }]);
    expect(row.translation).toContain('Zauberticket');
  });

  test.each([
    [['--glossary', 'no-such-terms.csv'], 1, /no-such-terms\.csv is missing/],
    [['--glossary', 'terms.csv', '--raw'], 2, /--raw/],
  ])('refuses %j', async (options, status, message) => {
    const result = await runSotto(['translate', ...EN_DE, ...options, TICKET]);
    expect(result).toEqual({ status, stdout: '', stderr: expect.stringMatching(message) });
  });
});

test('score gives the warnings that a translation would draw', async () => {
  const rows = [
    ['I do not want 2 tickets.', 'Ich möchte nicht 2 Zaubertickets.'],
    ['I do not want 2 tickets.', 'Ich möchte nicht 3 Zaubertickets.'],
    ['I do not want 2 tickets.', 'Ich möchte gern 2 Zaubertickets.'],
    ['I do not want the ticket.', 'Ich möchte die Karte nicht.'],
  ].map(([source, translation]) => ({ source, translation }));
  const output = await addFields(['score', ...glossary(GLOSSARY)], rows);
  expect(output.map(({ warnings }) => warnings)).toEqual([[], ['number'], ['negation'], ['term']]);
});

test('warnings are in the rows, or else on standard error with their line', async () => {
  // The tiny model knows too few words for these, so it loses some of their negations.
  const sources = [
    TICKET,
    'Nobody refunded anything.',
    'The zipper never closes.',
    'Nothing arrived, and neither fits.',
  ];
  const rows = await addFields(
    ['translate', '--jsonl'],
    sources.map((source) => ({ source })),
  );
  const lines = rows.flatMap(({ warnings }, index) => (warnings.length > 0 ? [index + 1] : []));
  expect(rows[0].warnings).toEqual([]);
  expect(lines).not.toEqual([]);

  const { stdout, stderr } = await runSotto(['translate', ...EN_DE], { input: sources.join('\n') });
  expect(stdout).toBe(rows.map(({ translation }) => `${translation}\n`).join(''));
  expect([...stderr.matchAll(/^Warning for line (\d+): \w/gm)].map(([, line]) => Number(line))).toEqual(lines);
});

test("only text that is wholly in the reader's language is left as it is, and none with --raw", async () => {
  const sources = [
    IN_GERMAN,
    TICKET,
    `What does this mean? ${IN_GERMAN} ${IN_GERMAN}`,
    `${`${IN_GERMAN} `.repeat(8)}${TICKET}`,
    IN_GERMAN.replace('zwei', 'drei'),
  ];
  const untouched = async (...options) => {
    const rows = await addFields(
      ['translate', '--jsonl', '--ids', ...options],
      sources.map((source) => ({ source })),
    );
    return rows.map((row) => row.translation === row.source && row.target_ids.length === 0);
  };
  expect(await untouched()).toEqual([true, false, false, false, true]);
  expect(await untouched('--raw')).not.toContain(true);
});
