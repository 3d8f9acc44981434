import { writeFileSync } from 'node:fs';
import { Inputs } from '../inputs.js';
import { startLineProcess } from '../line-process.js';
import { figure, printHeading } from '../markdown.js';
import { CLI, inCheckout } from '../paths.js';
import { timed } from '../race.js';
import { printWholeRuns, timeWholeRuns, type WholeRun } from '../whole-runs.js';
import type { Suite } from './suite.js';

const SOTTO = [process.execPath, CLI];

/** The commands that need a server. It also stands in for the registry of models, with an empty one. */
async function timeOnSite(site: string, models: string): Promise<string[][]> {
  writeFileSync(`${site}/registry.json`, JSON.stringify({ baseUrl: '.', models: {} }));
  const server = startLineProcess('sotto serve', process.execPath, [CLI, 'serve', site, '--port=0']);
  try {
    const { text, ms } = await timed(() => server.ask(''));
    const address = text.slice(text.lastIndexOf('http'));
    const runs: WholeRun[] = [
      { name: 'check', command: () => ['check', address] },
      { name: 'models', command: () => ['models', '--models', models, '--registry', `${address}registry.json`] },
    ];
    return [['`serve`, until it listens', '', figure(ms / 1000)], ...timeWholeRuns(SOTTO, runs)];
  } finally {
    server.close();
  }
}

export const eachCommand: Suite = async (meterFor) => {
  const meter = meterFor('starter');
  const { options, models } = meter.pack;
  const [count, inputs] = [meter.workload.batch.length, new Inputs(meter)];
  const onRows = (name: string, rows: number): WholeRun => ({
    name,
    size: [rows, 'rows'],
    command: (n) => [...name.split(' '), ...options, '<', inputs.chats(n)],
  });
  const site = inputs.newPath();
  const rows = timeWholeRuns(SOTTO, [
    { name: '--help', command: () => ['--help'] },
    { name: 'translate TEXT', command: () => ['translate', ...options, meter.workload.batch[0] ?? ''] },
    { name: 'translate', size: [count, 'lines'], command: (n) => ['translate', ...options, '<', inputs.lines(n)] },
    onRows('translate --jsonl', count),
    onRows('translate --jsonl --jobs 1', count),
    {
      name: 'translate --catalogue',
      size: [count / 2, 'products'],
      command: (n) => ['translate', ...options, '--catalogue', inputs.catalogue(n)],
    },
    onRows('score', count),
    onRows('prepare', 50 * count),
    onRows('tokenize', 50 * count),
    { name: 'chats', size: [500 * count, 'rows'], command: (n) => ['chats', inputs.chatTable(n)] },
    { name: 'catalogue', size: [500 * count, 'products'], command: (n) => ['catalogue', inputs.catalogue(n)] },
    { name: 'add starter', command: () => ['add', 'starter', '--models', inputs.newPath()] },
    {
      name: 'add FOLDER',
      command: () => ['add', inCheckout('build/generated/base-memory'), '--models', inputs.newPath()],
    },
    { name: 'init', command: () => ['init', site, '--models', models] },
  ]);
  rows.push(...(await timeOnSite(site, models)));
  printHeading(
    'The command',
    "The starter pack with default settings, on all cores. `FOLDER` holds Firefox's base-memory.",
  );
  printWholeRuns('sotto', rows);
  return undefined;
};
