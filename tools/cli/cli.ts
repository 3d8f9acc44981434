#!/usr/bin/env node
import { version } from '../../package.json';
import { describeError } from '../../web/src/errors.js';
import { UsageError } from './usage.js';

interface Command {
  help: string;
  /** A command is loaded only when it runs, which keeps the start fast. */
  load: () => Promise<{ run: (args: string[]) => Promise<void> }>;
}

const MESSAGE_HELP = `--from LANG  --to LANG  --models DIR  --jobs N  --glossary FILE
      --formality auto|formal|informal  --no-context`;

const COMMANDS: Record<string, Command> = {
  add: {
    help: `add LANG              Add Firefox's models between a language, such as fr, and English
      --models DIR  --name NAME  --licence ID  --tier base-memory|tiny|base  --registry URL
  add MODEL             Make a pack from a Hugging Face name or a local folder
      --models DIR  --name NAME  --licence ID  --from LANG  --to LANG
  add PACK              Copy a pack from its folder, or the starter pack by the name starter
      --models DIR`,
    load: () => import('./commands/add.js'),
  },
  models: {
    help: `models                List the installed packs, and the languages on offer
      --models DIR  --registry URL`,
    load: () => import('./commands/models.js'),
  },
  translate: {
    help: `translate [TEXT]      Translate the text, or each line of standard input
      ${MESSAGE_HELP}  --quality fast|balanced|best
      --jsonl  --memory FILE  --explain  --reranker FILE  --samples N  --beam N  --raw  --ids
  translate --catalogue FILE
                        Translate a product table, such as Shopify's or WooCommerce's
      --out FILE  --columns NAME,NAME  --category-column NAME  --encoding NAME`,
    load: () => import('./commands/translate.js'),
  },
  score: {
    help: `score                 Add its translation's log-probability and warnings to each JSON row
      ${MESSAGE_HELP}  --pieces`,
    load: () => import('./commands/score.js'),
  },
  prepare: {
    help: `prepare               Add the model's exact input to each JSON row, for training
      ${MESSAGE_HELP}`,
    load: () => import('./commands/prepare.js'),
  },
  tokenize: {
    help: `tokenize              Add the model's token ids to each JSON row
      --from LANG  --to LANG  --models DIR`,
    load: () => import('./commands/tokenize.js'),
  },
  chats: {
    help: `chats FILE            Write a table or JSON file of chats as clean JSON rows
      --from LANG  --to LANG`,
    load: () => import('./commands/chats.js'),
  },
  catalogue: {
    help: `catalogue FILE        Write a catalogue's products as JSON rows of plain text
      --from LANG  --category-column NAME  --encoding NAME`,
    load: () => import('./commands/catalogue.js'),
  },
  init: {
    help: `init DIR              Write the script and the models into a site's folder
      --models DIR  --demo`,
    load: () => import('./commands/init.js'),
  },
  serve: {
    help: `serve DIR             Serve a folder on this computer, for a trial
      --port N`,
    load: () => import('./commands/serve.js'),
  },
  check: {
    help: `check URL             Test a deployed folder, and say what to change
      --page URL`,
    load: () => import('./commands/check.js'),
  },
};

async function main([name = '', ...args]: string[]): Promise<void> {
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (name === 'help' || [name, ...options].some((arg) => arg === '--help' || arg === '-h')) {
    const shown = command ? [command] : Object.values(COMMANDS);
    console.log(['Usage: sotto COMMAND [options]\n', ...shown.map(({ help }) => `  ${help}`)].join('\n'));
  } else if (name === '--version') console.log(version);
  else if (command) await (await command.load()).run(args);
  else throw new UsageError(name ? `There is no command '${name}'` : 'Name a command');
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
