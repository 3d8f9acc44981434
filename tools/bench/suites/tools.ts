import { Inputs } from '../inputs.js';
import { printHeading } from '../markdown.js';
import { inCheckout } from '../paths.js';
import { printWholeRuns, timeWholeRuns } from '../whole-runs.js';
import type { Suite } from './suite.js';

const SOTTO_TOOLS = [inCheckout('.toolchain/reference/bin/python'), '-m', 'sotto_tools'];

const withoutFirstWord = (text: string) => text.replace(/^\S+ /, '');
const withoutLastWord = (text: string) => text.replace(/ \S+$/, '');

export const eachTool: Suite = (meterFor) => {
  const meter = meterFor('starter');
  const { options, models } = meter.pack;
  const [count, inputs] = [meter.workload.batch.length, new Inputs(meter)];
  const out = () => ['--out', inputs.newPath()];
  const rows = timeWholeRuns(
    SOTTO_TOOLS,
    [
      { name: '--help', command: () => ['--help'] },
      {
        name: 'evaluate A B',
        size: [50 * count, 'rows'],
        command: (n) => ['evaluate', inputs.chats(n, withoutFirstWord), inputs.chats(n, withoutLastWord), ...out()],
      },
      {
        name: 'evaluate PACK --no-likelihood',
        size: [count, 'rows'],
        command: (n) => ['evaluate', models, '--no-likelihood', '--chats', inputs.chats(n), ...out()],
      },
      { name: 'backtranslate', size: [count, 'lines'], command: (n) => ['backtranslate', inputs.lines(n), ...options] },
      {
        name: 'fit-reranker --quality balanced',
        size: [count, 'rows'],
        command: (n) => ['fit-reranker', inputs.chats(n), '--quality=balanced', '--models', models, ...out()],
      },
      {
        name: 'align',
        size: [count / 2, 'products a side'],
        command: (n) => ['align', inputs.catalogue(n), inputs.catalogue(n, 'reference'), ...options],
      },
      { name: 'export', command: () => ['export', 'starter', ...out()] },
      {
        name: 'tune --batch-tokens 150',
        size: [count / 5, 'steps'],
        command: (n) => [
          'tune',
          'starter',
          inputs.chats(10 * n),
          '--valid',
          inputs.chats(5),
          `--steps=${n}`,
          '--batch-tokens=150',
          ...out(),
        ],
      },
    ],
    { PYTHONPATH: inCheckout('tools/tuning') },
  );
  printHeading('The tools', 'The starter pack, on all cores.');
  printWholeRuns('sotto-tools', rows);
  return Promise.resolve(undefined);
};
