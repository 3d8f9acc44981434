// The readers of glossaries and memories, on damaged files and at their limits.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readGlossary, readMemory } from '../../dist/web/glossary-reader.js';

/** `make fuzz` asks for more. */
const numRuns = Number(process.env.FUZZ_RUNS ?? 1000);
const SIDES = [{}, { source: 'en' }, { source: 'en', target: 'de' }];
const WORDS = [
  ...'en de German pt-BR en-de source target term keep translate note language source_lang ID names terms'.split(' '),
  ...'yes no DNT = - parcel Paket a;b a|b #REF! sep=; __proto__ constructor 7 易 ß \ufffd \ufeff'.split(' '),
  ...['', ' ', '"', '\n', '# x', 'Do not translate'],
];

const word = fc.constantFrom(...WORDS);
const table = fc
  .tuple(fc.array(fc.array(word, { maxLength: 4 }), { maxLength: 5 }), fc.constantFrom(',', ';', '\t', '|', ', '))
  .map(([rows, separator]) => rows.map((cells) => cells.join(separator)).join('\n'));
const { structure } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, word, fc.constantFrom(null, true, 1), tie('structure')),
  structure: fc.oneof(fc.array(tie('value'), { maxLength: 3 }), fc.dictionary(word, tie('value'), { maxKeys: 3 })),
}));
const whole = fc.oneof(table, structure.map(JSON.stringify)).map((text) => Buffer.from(text));
const damaged = fc
  .tuple(whole, fc.nat(), fc.nat(3), fc.uint8Array({ maxLength: 3 }))
  .map(([bytes, place, cut, added]) => {
    const at = place % (bytes.length + 1);
    return Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + cut)]);
  });

test.each([
  ['glossary', readGlossary, 200],
  ['memory', readMemory, 5000],
])('any file is a %s that the engine takes, or is refused in our own words', (_, read, longest) => {
  let filled = 0;
  const property = fc.property(fc.oneof(whole, damaged), fc.constantFrom(...SIDES), (bytes, sides) => {
    let terms;
    try {
      terms = read(bytes, sides);
    } catch (error) {
      for (let cause = error; cause; cause = cause.cause) expect(cause.name, cause.stack).toMatch(/^(Syntax)?Error$/);
      return;
    }
    const { languages, rows, names } = terms;
    for (const language of languages) new Intl.Locale(language);
    for (const row of rows) expect(row).toHaveLength(languages.length);
    for (const text of [...rows.flat(), ...names])
      expect(text.length <= longest && !text.includes('\ufffd')).toBe(true);
    filled += rows.length > 0;
  });
  fc.assert(property, { seed: 1, numRuns });
  expect(filled).toBeGreaterThan(numRuns / 200);
});

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
const letters = (index) => String.fromCharCode(65 + (index % 26), 65 + Math.floor(index / 26));
const inLanguages = (count) => `source,target,language\n${lines(count - 1, (i) => `box,Kiste,de-${letters(i)}`)}`;
const withNotes = (count) =>
  Object.fromEntries([['en', 'box'], ['de', 'Kiste'], ...Array.from({ length: count }, (_, i) => [`note ${i}`, ''])]);
const inColumns = (count) => `en,${'size,'.repeat(count - 2)}de\nbox,${'1,'.repeat(count - 2)}Kiste`;

test.each([
  ['characters', 200, readGlossary, (count) => `en,de\nbox,${'a'.repeat(count)}`],
  ['characters', 5000, readMemory, (count) => `en,de\nbox,${'a'.repeat(count)}`],
  ['languages', 100, readGlossary, inLanguages],
  ['columns', 1000, readGlossary, inColumns],
  ['keys', 1000, readGlossary, (count) => JSON.stringify([withNotes(count - 2)])],
  ['replies', 50_000, readMemory, (count) => `en,de\n${lines(count, (i) => `a${i},b`)}`],
])('the limit on %s is %i', (_, limit, read, file) => {
  const reading = (count) => read(Buffer.from(file(count)), { source: 'en' });
  expect(reading(limit).rows.length).toBeGreaterThan(0);
  let message = '';
  try {
    reading(limit + 1);
  } catch (error) {
    message = (error.cause ?? error).message;
  }
  expect(message).toMatch(new RegExp(`limit is ${limit}|more than ${limit} .*limit`));
});

test('a row may repeat itself any number of times, also with a language in two columns', () => {
  const file = Buffer.from(`en,de,German\n${'box,Kiste,Kiste\n'.repeat(50_000)}`);
  expect(readGlossary(file, {}).rows).toHaveLength(50_000);
});

test('many rows in many languages are refused before they are laid out', () => {
  const file = `source,target,language\n${lines(100_001, (i) => `a${i},b,de-${letters(i % 99)}`)}`;
  expect(() => readGlossary(Buffer.from(file), { source: 'en' })).toThrow(/rows times its languages/);
});

test('a row may start like a comment, and a cell may hold a code fence', () => {
  const file = 'en,de\n# Counts, sizes\n# of items,Anzahl\n"Run\n```\nreset\n```\nnow",Los';
  expect(readMemory(Buffer.from(file), {}).rows).toEqual([
    ['# of items', 'Anzahl'],
    ['Run\n```\nreset\n```\nnow', 'Los'],
  ]);
});

test('a run of any length is one space in a reply', () => {
  expect(readMemory(Buffer.from(`en,de\na,b${' '.repeat(20 << 20)}c`), {}).rows).toEqual([['a', 'b c']]);
});

test('JSON that is nested too deeply is refused as such', () => {
  const file = Buffer.from(`${'{"terms":'.repeat(100_000)}[]${'}'.repeat(100_000)}`);
  expect(() => readGlossary(file, {})).toThrow(/nested too deeply/);
});
