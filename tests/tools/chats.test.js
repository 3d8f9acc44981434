import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readChats } from '../../tools/cli/chats/read-chats.ts';
import { describeError } from '../../web/src/errors.ts';
import { temporaryFolder } from '../support/folders.js';
import { fromJsonl, runSotto, toJsonl } from '../support/sotto-command.js';

const ROWS = [
  { conversation: '7', source_lang: 'de', target_lang: 'en', source: 'Hallo, "Größe" 4?', reference: 'Hi; size 4?' },
  { conversation: '7', source_lang: 'en', target_lang: 'de', source: 'Yes.\nTwo.', reference: 'Ja.\nZwei.' },
  { conversation: '8', source_lang: 'de', target_lang: 'en', source: 'Danke' },
];
const HEADER = ['conversation', 'source_lang', 'target_lang', 'source', 'reference'];

const quoted = (cell = '') => (/[",;\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
const table = (separator, header = HEADER, rows = ROWS) =>
  [header, ...rows.map((row) => HEADER.map((name) => quoted(row[name])))]
    .map((cells) => cells.join(separator))
    .join('\n');
const read = (content, defaults = {}) => readChats(Buffer.from(content), defaults);

test.each(
  Object.entries({
    'JSON Lines': toJsonl(ROWS),
    'JSON Lines from Windows': `\ufeff${toJsonl(ROWS).replaceAll('\n', '\r\n\r\n')}`,
    'indented objects': ROWS.map((row) => JSON.stringify(row, null, 2)).join('\n'),
    'a JSON list with numbers': JSON.stringify(ROWS.map((row) => ({ ...row, conversation: +row.conversation }))),
    CSV: table(','),
    'semicolons under a title': `Source of our chats;;;;\n;;;;\n${table(';')}\n;;;;\n`,
    "Excel's Unicode text": Buffer.from(`\ufeff${table('\t').replaceAll('\n', '\r\n')}`, 'utf16le'),
    "the shared task's headings": table(',', ['doc_id', 'source_language', 'target_language', 'source', 'reference']),
    'typed headings': table(', ', ['Chat ID', 'FROM', 'To', ' Source Text', 'Translation']),
    'languages by name': table(',').replaceAll(',de,', ',German,').replaceAll(',en,', ', EN ,'),
    'conversations in turn': table(',', HEADER, [ROWS[0], ROWS[2], ROWS[1]]),
  }),
)('%s gives the clean rows', (_, content) => {
  expect(read(content)).toEqual(ROWS);
});

test('languages come from the headings or the options', () => {
  const rows = [{ source_lang: 'en', target_lang: 'de', source: 'Yes', reference: 'Ja' }];
  expect(read('id,English,Deutsch\n1,Yes,Ja')).toEqual(rows);
  expect(read('source,target\nYes,Ja', { from: 'en', to: 'de' })).toEqual(rows);
});

test.each([
  [`${table(',')}\n9,de,en,Ja, gern,Yes`, 'line 7: It has more cells than the header'],
  [`${table(',')}\n9,Ja,Yes`, 'line 7: It has fewer cells'],
  [`${table(',')}\n9,de,Ja gern,Yes,`, 'line 7: Its target_lang, "Ja gern", is not a language'],
  [`${toJsonl(ROWS)}\n{"source": "Ja",`, 'line 5: It is not valid JSON'],
  [`${toJsonl(ROWS)}{"source": "Ja"}`, 'line 4: It has no source_lang. Fill that in, or give --from'],
  [Buffer.from(table(','), 'latin1'), 'line 2: "Hallo, "Gr'],
  ['Yes,Ja\nGood,Gut', 'No header'],
  ['conversation,from,to,reference\n1,de,en,Yes\n1,en,de,Ja', 'No header names the messages'],
  ['\n', 'empty'],
])('a fault is named: %#', (content, fault) => {
  let message;
  try {
    read(content);
  } catch (error) {
    message = describeError(error);
  }
  expect(message).toContain(fault);
});

test('the command writes the rows, or names the file', async () => {
  const file = join(temporaryFolder(), 'chats.csv');
  expect((await runSotto(['chats', file])).stderr).toContain('chats.csv is missing');
  writeFileSync(file, table(';'), 'latin1'); // As Excel saves a plain "CSV".
  expect(fromJsonl((await runSotto(['chats', file])).stdout)).toEqual(ROWS);
});
