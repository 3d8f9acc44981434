import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { DEMO_MODELS, FIXTURES } from '../support/paths.js';
import { AS_SHIPPED, fromJsonl, sotto } from '../support/sotto-command.js';

const input = readFileSync(join(FIXTURES, 'hard/messages.jsonl'), 'utf8');

/** Python writes the flag for letter case into the pattern, and its `\w` is not limited to ASCII. */
function fromPython(pattern) {
  const source = pattern.replace('(?i)', '').replaceAll('\\w', '[\\p{L}\\p{N}_]');
  return new RegExp(source, pattern.startsWith('(?i)') ? 'iu' : 'u');
}

let translations;
beforeAll(async () => {
  const output = await sotto(['translate', '--jsonl', '--models', DEMO_MODELS], { input, launcher: AS_SHIPPED });
  translations = fromJsonl(output).map(({ translation }) => translation);
});

test.each(fromJsonl(input).map((row, index) => [row.kind, row.source, row, index]))(
  '%s: %j',
  (_, source, row, index) => {
    const text = translations[index];
    for (const span of row.keep ?? []) expect(text).toContain(span);
    if (row.want) expect(text).toMatch(fromPython(row.want));
    if (row.same) expect(text).toBe(source);
    if (row.lines) expect(text.split('\n'), text).toHaveLength(row.lines);
    if (row.sentences) expect(text.match(/[.!?]+(\s|$)/g)?.length, text).toBeGreaterThanOrEqual(row.sentences);
    if (row.max_words) expect(text.trim().split(/\s+/).length, text).toBeLessThanOrEqual(row.max_words);
  },
);
