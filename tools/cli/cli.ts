#!/usr/bin/env node
import { describeError } from '../../web/src/errors.js';
import { version } from '../../package.json';
import { UsageError } from './usage.js';

const HELP = `Usage: sotto COMMAND [options]

  add LANG              Add Firefox's models between a language, such as fr, and English
      --tier base-memory|tiny|base  --registry URL  --name NAME  --licence ID
  add MODEL             Make a pack from a Hugging Face name or a local folder
      --name NAME  --from LANG  --to LANG  --licence ID
  add PACK              Copy a pack from its folder, or the starter pack by the name starter
  models                List the installed packs, and the languages on offer
      --registry URL
  translate [TEXT]      Translate the text, or each line of standard input
      --from LANG  --to LANG  --jsonl  --quality fast|balanced|best  --explain
      --formality auto|formal|informal  --no-context  --glossary FILE  --memory FILE
      --raw  --beam N  --samples N  --reranker FILE  --ids
  translate --catalogue FILE
                        Translate a product table, such as Shopify's or WooCommerce's
      --out FILE  --columns NAME,NAME  --category-column NAME  --encoding NAME
  score                 Add its translation's log-probability and warnings to each JSON row
      --from LANG  --to LANG  --glossary FILE  --formality FORM  --no-context
  prepare               Add the model's exact input to each JSON row, for training
      --from LANG  --to LANG  --glossary FILE  --formality FORM  --no-context
  chats FILE            Write a table or JSON file of chats as clean JSON rows
      --from LANG  --to LANG
  catalogue FILE        Write a catalogue's products as JSON rows of plain text
      --category-column NAME  --encoding NAME  --from LANG
  tokenize              Add the model's token ids to each JSON row
      --from LANG  --to LANG
  init DIR              Write the script and the models into a site's folder
      --demo
  serve DIR             Serve a folder on this computer, for a trial
      --port N
  check URL             Test a deployed folder, and say what to change
      --page URL

All but chats, catalogue, serve and check take --models DIR, the folder of packs.`;

/** Each is loaded only when it runs, which keeps the start fast. */
const COMMANDS = new Map<string, () => Promise<{ run: (args: string[]) => Promise<void> | void }>>([
  ['add', () => import('./commands/add.js')],
  ['models', () => import('./commands/models.js')],
  ['translate', () => import('./commands/translate.js')],
  ['score', () => import('./commands/score.js')],
  ['prepare', () => import('./commands/prepare.js')],
  ['chats', () => import('./commands/chats.js')],
  ['catalogue', () => import('./commands/catalogue.js')],
  ['tokenize', () => import('./commands/tokenize.js')],
  ['init', () => import('./commands/init.js')],
  ['serve', () => import('./commands/serve.js')],
  ['check', () => import('./commands/check.js')],
]);

async function main([name, ...args]: string[]): Promise<void> {
  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (name === 'help' || [name, ...options].some((arg) => arg === '--help' || arg === '-h')) {
    console.log(HELP);
    return;
  }
  if (name === '--version') {
    console.log(version);
    return;
  }
  if (name === undefined) throw new UsageError('Name a command');
  const load = COMMANDS.get(name);
  if (!load) throw new UsageError(`There is no command '${name}'`);
  await (await load()).run(args);
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has had enough.
  if (error.code === 'EPIPE') process.exit(0);
  console.error(`sotto: The output could not be written: ${error.message}`);
  process.exit(1);
});

try {
  await main(process.argv.slice(2));
} catch (error) {
  console.error(`sotto: ${describeError(error)}`);
  if (error instanceof UsageError) console.error("Run 'sotto --help' for the commands and their options.");
  process.exitCode = error instanceof UsageError ? 2 : 1;
}
