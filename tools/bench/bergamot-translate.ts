// Adds Bergamot's `translation` to each row, for `make verify`. FOLDER holds uncompressed Firefox files.
// It runs in Chromium, because its worker crashes on Node 20, and gives it one message at a time, because its
// shortlist depends on the batch. A folder with no lex.*.bin uses no shortlist.
import { text } from 'node:stream/consumers';
import { Browser } from './browser.js';
import { parseRows } from './rows.js';
import { bergamotSite } from './sites.js';

const folder = process.argv[2];
if (folder === undefined) throw new Error('Usage: bergamot-translate.js FOLDER < rows.jsonl');
const site = bergamotSite(folder);
const rows = parseRows(await text(process.stdin), 'standard input');

await Browser.with(async (browser) => {
  const bergamot = await browser.open(site);
  for (const row of rows) {
    console.log(JSON.stringify({ ...row, translation: (await bergamot.translate(row.source)).text }));
  }
});
