import { describe, expect, test, vi } from 'vitest';
import { readJson } from '../support/folders.js';
import { FIXTURES, TINY_MODELS } from '../support/paths.js';
import { PATIENCE } from '../support/patience.js';
import { AS_SHIPPED, fromJsonl, runSotto, sotto, startSotto, toJsonl } from '../support/sotto-command.js';

const MODELS = ['--models', TINY_MODELS];
const TEXT = ['translate', ...MODELS, '--from', 'en', '--to', 'de'];
const JSONL = ['translate', ...MODELS, '--jsonl'];
const HELLO = { source_lang: 'en', target_lang: 'de', source: 'Hello, how can I help you?' };
const HALLO = 'Hallo, wie kann ich Ihnen helfen?';
/** From float32 `transformers`. */
const { cases } = readJson(FIXTURES, 'tiny-t5/expected.json');
const rows = cases.map(({ from, to, source }) => ({ source_lang: from, target_lang: to, source }));

describe('translate', () => {
  test('takes its arguments as one text, and standard input line by line', async () => {
    expect(await sotto([...TEXT, ...HELLO.source.split(' ')])).toBe(`${HALLO}\n`);
    expect(await sotto(TEXT, { input: `${HELLO.source}\r\n\r\n${HELLO.source}` })).toBe(`${HALLO}\n\n${HALLO}\n`);
  });

  test('--raw gives the model the whole text, and --beam searches wider', async () => {
    const twice = `${HELLO.source}\n${HELLO.source}`;
    expect(await sotto([...TEXT, twice])).toBe(`${HALLO}\n${HALLO}\n`);
    expect(await sotto([...TEXT, '--raw', twice])).toMatch(/^Hallo[^\n]+\n$/);
    const total = async (...options) => {
      const input = await sotto([...JSONL, '--raw', ...options], { input: toJsonl(rows) });
      const scored = fromJsonl(await sotto(['score', ...MODELS], { input }));
      return scored.reduce((sum, row) => sum + row.log_probability / row.tokens, 0);
    };
    expect(await total('--beam', '4')).toBeGreaterThan(await total());
  });

  test.each([
    [['translate', 'Hello'], 2, /--from en --to de/],
    [[...TEXT, '--beam', '0'], 2, /--beam/],
    [[...TEXT, '--jobs', '0'], 2, /--jobs/],
    [[...TEXT, '--colour'], 2, /--colour/],
    [[...JSONL, 'rows.jsonl'], 2, /standard input/],
    [['transalte'], 2, /transalte/],
    [[...TEXT, '--to', 'ja', 'Hello'], 1, /\bja\b/],
    [[...TEXT, '--models', FIXTURES, 'Hello'], 1, /index\.json is missing.*sotto add/],
  ])('refuses %j', async (args, status, message) => {
    expect(await runSotto(args)).toEqual({ status, stdout: '', stderr: expect.stringMatching(message) });
  });
});

describe('translate --jsonl', () => {
  test('keeps the order over many batches and threads of mixed directions, and gives each row what it gets alone', async () => {
    const many = Array.from({ length: 1500 }, (_, id) => ({ id, ...rows[(id * 7) % rows.length] }));
    const output = fromJsonl(await sotto([...JSONL, '--jobs=3'], { input: toJsonl(many), launcher: AS_SHIPPED }));

    // Each row is sent only after the answer to the one before, so a command that waited for more would hang here.
    const { child, output: dialogue, done } = startSotto(JSONL);
    for (const [index, row] of rows.entries()) {
      child.stdin.write(toJsonl([row]));
      await vi.waitUntil(() => dialogue.stdout.split('\n').length > index + 1, { timeout: PATIENCE, interval: 2 });
    }
    child.stdin.end();
    const alone = fromJsonl((await done).stdout);
    expect(alone[0]).toMatchObject({ translation: HALLO, confidence: expect.any(Number) });
    expect(output).toEqual(many.map(({ id }) => ({ id, ...alone[(id * 7) % rows.length] })));
  });

  test('keeps other fields to the digit, and takes missing languages from the options', async () => {
    const fields = `"id":12345678901234567890,"price":1.10,"more":{"a":[null,"ü\u2028"]},"source":"${HELLO.source}"`;
    const output = await sotto([...TEXT, '--jsonl'], { input: `{${fields},"translation":"old"}` });
    expect(output).toContain(`{${fields},"translation":"${HALLO}","confidence":`);
  });

  test('--ids adds the tokens that the model wrote', async () => {
    const [row] = fromJsonl(
      await sotto([...JSONL, '--raw', '--ids'], { input: toJsonl([HELLO]), launcher: AS_SHIPPED }),
    );
    expect(row.target_ids).toEqual(cases[0].target_ids);
  });

  const saved = toJsonl([{ ...HELLO, note: 'Größe 😀' }, HELLO]);
  test.each([
    ['a byte order mark and CRLF', `\ufeff${saved.replaceAll('\n', '\r\n')}`],
    ['CR alone', saved.replaceAll('\n', '\r')],
    ['blank lines, and no last line break', `\n \n${saved.replace('\n', '\n\n  ').trimEnd()}`],
    ['UTF-16', Buffer.from(`\ufeff${saved}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${saved}`, 'utf16le').swap16()],
  ])('reads a file with %s', async (_, input) => {
    const output = fromJsonl(await sotto(JSONL, { input }));
    expect(output).toMatchObject([{ note: 'Größe 😀', translation: HALLO }, { translation: HALLO }]);
  });

  test.each([
    ['broken JSON', '{"source": "Hello', /JSON object/],
    ['an array', '[1]', /JSON object/],
    ['no source', JSON.stringify({ ...HELLO, source: null }), /no "source"/],
    ['a number as source', JSON.stringify({ ...HELLO, source: 7 }), /"source" must be a string/],
    ['no language', '{"source": "Hello"}', /source_lang/],
    ['an unknown pair', JSON.stringify({ ...HELLO, target_lang: 'ja' }), /\bja\b/],
    ['too long a text', JSON.stringify({ ...HELLO, source: 'a'.repeat(200_000) }), /limit/],
    ['Windows-1252', Buffer.from(JSON.stringify({ ...HELLO, source: 'Größe' }), 'latin1'), /UTF-8/],
    ['no end in sight', 'a'.repeat(20_000_000), /longer than/],
  ])('names the line with %s, after writing the rows before it', async (_, line, cause) => {
    const parts = [`${toJsonl([HELLO, HELLO])}\r\n`, line, `\n${toJsonl([HELLO])}`];
    const { status, stdout, stderr } = await runSotto(JSONL, {
      input: Buffer.concat(parts.map((part) => Buffer.from(part))),
    });
    expect(status).toBe(1);
    expect(stderr).toContain('sotto: line 4: ');
    expect(stderr).toMatch(cause);
    expect(fromJsonl(stdout)).toHaveLength(2);
  });

  test('a bad row ends the run while the input is still open, and before later rows are written', async () => {
    const { child, done } = startSotto([...JSONL, '--jobs=2']);
    child.stdin.write(toJsonl([HELLO, { ...HELLO, target_lang: 'ja' }, ...Array(500).fill(HELLO)]));
    const { status, stdout, stderr } = await done;
    expect([status, fromJsonl(stdout).length]).toEqual([1, 1]);
    expect(stderr).toContain('sotto: line 2: ');
  });

  test('ends quietly when its reader goes away', async () => {
    const { child, done } = startSotto(JSONL);
    child.stdout.destroy();
    child.stdin.write(toJsonl([HELLO]));
    const { status, stderr } = await done;
    expect(status).toBe(0);
    expect(stderr).not.toMatch(/sotto:|EPIPE/);
  });
});

test('tokenize gives the ids of transformers', async () => {
  const output = fromJsonl(await sotto(['tokenize', ...MODELS], { input: toJsonl(rows) }));
  expect(output).toEqual(rows.map((row, index) => ({ ...row, ids: cases[index].source_ids })));
});

describe('score', () => {
  test('scores the translation, or else the reference, as transformers does', async () => {
    const wrong = 'Zwei Pizzen, bitte.';
    const input = [{ translation: HALLO, reference: wrong }, { reference: HALLO }, { reference: wrong }];
    const lines = toJsonl(input.map((row) => ({ ...HELLO, ...row })));
    const output = await sotto(['score', ...MODELS], { input: lines, launcher: AS_SHIPPED });
    const [translation, reference, unlikely] = fromJsonl(output);
    expect(translation.tokens).toBe(cases[0].target_ids.length);
    expect(translation.log_probability).toBeCloseTo(
      cases[0].log_probabilities.reduce((sum, value) => sum + value),
      1,
    );
    expect(reference.log_probability).toBe(translation.log_probability);
    expect(unlikely.log_probability).toBeLessThan(-10);
  });

  test.each([
    [HELLO, /line 1: .*neither/],
    [{ source_lang: 'de', target_lang: 'fr', source: 'Hallo', reference: 'Salut' }, /line 1: No single pack/],
  ])('refuses %j', async (row, message) => {
    const result = await runSotto(['score', ...MODELS], { input: toJsonl([row]) });
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  });
});
