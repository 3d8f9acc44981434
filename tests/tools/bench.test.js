import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { quantile } from '../../tools/bench/measure.ts';
import { race } from '../../tools/bench/race.ts';
import { readWorkload } from '../../tools/bench/workload.ts';

function dataFile(lines) {
  const folder = mkdtempSync(join(tmpdir(), 'sotto-bench-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'rows.jsonl'), lines.join('\n'));
  return join(folder, 'rows.jsonl');
}

const SIZES = { messages: 200, warmUp: 200, batch: 500 };
const row = (source, source_lang, target_lang, reference) =>
  JSON.stringify({ source, source_lang, target_lang, reference });

test('quantiles sort by value and interpolate', () => {
  expect(quantile([100, 9, 20, 10], 0.5)).toBe(15);
  expect(quantile([100, 9, 20], 1)).toBe(100);
  expect(quantile([7], 0.95)).toBe(7);
});

test('a race takes turns in every order, and keeps each sample with its contender', async () => {
  const orders = {};
  const contenders = ['a', 'b', 'c'].map((name) => ({
    name,
    async translate(text) {
      orders[text] = (orders[text] ?? '') + name;
      return { text: name + text, ms: 0 };
    },
  }));
  const results = await race(contenders, [...'123456']);
  expect(Object.values(orders).sort()).toEqual(['abc', 'acb', 'bac', 'bca', 'cab', 'cba']);
  expect(results[1].map(({ text }) => text).join('')).toBe('b1b2b3b4b5b6');
});

test('the built-in messages fill a batch with no repeats', () => {
  const { messages, warmUp, batch, references } = readWorkload(undefined, SIZES);
  expect([messages.length, warmUp.length, new Set(batch).size, references]).toEqual([200, 200, 500, undefined]);
  expect(warmUp.filter((text) => messages.includes(text))).toEqual([]);
});

test('a short data file gives the rows of one direction, and still a whole warm-up', () => {
  const lines = [row('Hi\nall', 'en', 'de', 'Hallo'), row('Ja', 'de', 'en', 'Yes'), row(' ', 'en', 'de', ''), ''];
  const workload = readWorkload(dataFile(lines), SIZES);
  expect(workload).toMatchObject({ messages: ['Hi all'], references: ['Hallo'], batch: ['Hi all'] });
  expect(workload.warmUp).toHaveLength(200);
});

test('unusable data is refused with its cause', () => {
  expect(() => readWorkload(dataFile([row('Ja', 'de', 'en')]), SIZES)).toThrow('no rows from en to de');
  expect(() => readWorkload(dataFile([row('Hi', 'en', 'de'), '{}']), SIZES)).toThrow('line 2: it has no "source"');
});
