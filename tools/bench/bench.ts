// The program behind `make bench`. Tables go to standard output, as Markdown, and progress to standard error.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Meter } from './measure.js';
import { Pack } from './pack.js';
import { inCheckout } from './paths.js';
import { describeProcessor } from './processor.js';
import { againstBergamot } from './suites/bergamot.js';
import { eachCommand } from './suites/commands.js';
import { againstNoContext } from './suites/context.js';
import { eachKernel } from './suites/kernels.js';
import { inLibrary } from './suites/library.js';
import { againstCTranslate2, againstFxtranslate } from './suites/native.js';
import { acrossQualities } from './suites/qualities.js';
import { againstRaw } from './suites/raw.js';
import type { Suite } from './suites/suite.js';
import { eachTool } from './suites/tools.js';
import { againstTransformersJs } from './suites/transformers-js.js';
import { onWebGpu } from './suites/webgpu.js';
import { inWidget } from './suites/widget.js';
import { readWorkload, type Sizes } from './workload.js';

/** Of a suite that runs alone. Bergamot takes about 200 calls to reach its speed. */
const ALONE: Sizes = { messages: 200, warmUp: 200, batch: 500 };
const FEW: Sizes = { messages: 30, warmUp: 5, batch: 100 };
const SOME: Sizes = { messages: 60, warmUp: 20, batch: 500 };
/** It only ends a suite that hangs. */
const PATIENCE_MS = 20 * 60_000;

/** `share` is a suite's size in the whole table, which has those with one, in this order. */
const SUITES: Record<string, { run: Suite; share?: Sizes }> = {
  'transformers-js': { run: againstTransformersJs, share: SOME },
  bergamot: { run: againstBergamot, share: { messages: 100, warmUp: 200, batch: 250 } },
  ctranslate2: { run: againstCTranslate2, share: SOME },
  fxtranslate: { run: againstFxtranslate, share: SOME },
  kernels: { run: eachKernel, share: FEW },
  widget: { run: inWidget, share: FEW },
  library: { run: inLibrary, share: FEW },
  qualities: { run: acrossQualities, share: FEW },
  'no-context': { run: againstNoContext, share: FEW },
  raw: { run: againstRaw, share: SOME },
  commands: { run: eachCommand, share: { ...FEW, batch: 200 } },
  tools: { run: eachTool, share: FEW },
  webgpu: { run: onWebGpu },
};

const options = parseArgs({
  options: {
    peer: { type: 'string' },
    data: { type: 'string' },
    messages: { type: 'string', default: String(ALONE.messages) },
    /** The suite runs as a part of the whole table. */
    part: { type: 'boolean' },
  },
}).values;

async function runSuite(name: string): Promise<void> {
  const suite = SUITES[name];
  if (!suite) throw new Error(`PEER is "${name}", but must be one of ${Object.keys(SUITES).join(', ')}`);
  const { messages, warmUp, batch } = (options.part && suite.share) || ALONE;
  const scale = Number(options.messages) / ALONE.messages;
  const workload = readWorkload(options.data, {
    messages: Math.max(1, Math.round(messages * scale)),
    warmUp: Math.ceil(warmUp * Math.min(scale, 1)),
    batch: Math.ceil(batch * Math.min(scale, 1)),
  });
  const processor = describeProcessor();
  if (!options.part) console.log(`\n${processor}.\n`);
  const figures = await suite.run((model) => new Meter(new Pack(model), workload));
  if (figures && !options.part) console.log(JSON.stringify({ peer: name, processor, ...figures }));
}

/** Each suite has a process of its own, so that none is slowed by what another left, or lost to its failure. */
function runAll(): void {
  const file = inCheckout('build/bench/results.md');
  let all = '';
  const show = (text: string) => {
    process.stdout.write(text);
    writeFileSync(file, (all += text));
  };
  show(`${describeProcessor()}. Node ${process.versions.node}.\n\n`);
  for (const name of Object.keys(SUITES).filter((key) => SUITES[key]?.share)) {
    const start = performance.now();
    const { status, stdout } = spawnSync(process.execPath, [...process.argv.slice(1), `--peer=${name}`, '--part'], {
      stdio: ['ignore', 'pipe', 'inherit'],
      encoding: 'utf8',
      timeout: PATIENCE_MS,
    });
    console.error(`${name} took ${Math.round((performance.now() - start) / 1000)} s\n`);
    show(status === 0 ? stdout : `${stdout}**\`make bench PEER=${name}\` failed.**\n\n`);
    if (status !== 0) process.exitCode = 1;
  }
  console.error(`These tables are in ${file}`);
}

if (!/^[1-9]\d*$/.test(options.messages))
  throw new Error(`MESSAGES is "${options.messages}", but must be a positive whole number`);
if (options.peer === undefined) runAll();
else await runSuite(options.peer);
