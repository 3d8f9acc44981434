// The program behind `make bench`. Tables go to standard output, as Markdown, and progress to standard error.
import { parseArgs } from 'node:util';
import { Meter } from './measure.js';
import { Pack } from './pack.js';
import { describeProcessor } from './processor.js';
import { alone } from './suites/alone.js';
import { againstBergamot } from './suites/bergamot.js';
import { againstNoContext } from './suites/context.js';
import { againstCTranslate2, againstFxtranslate } from './suites/native.js';
import { acrossQualities } from './suites/qualities.js';
import { againstRaw } from './suites/raw.js';
import { againstTransformersJs } from './suites/transformers-js.js';
import { onWebGpu } from './suites/webgpu.js';
import { readWorkload } from './workload.js';

const PEERS = new Map([
  ['transformers-js', againstTransformersJs],
  ['bergamot', againstBergamot],
  ['ctranslate2', againstCTranslate2],
  ['fxtranslate', againstFxtranslate],
  ['webgpu', onWebGpu],
  ['raw', againstRaw],
  ['qualities', acrossQualities],
  ['no-context', againstNoContext],
]);

const { peer, data, messages } = parseArgs({
  options: { peer: { type: 'string' }, data: { type: 'string' }, messages: { type: 'string', default: '200' } },
}).values;
const suite = peer === undefined ? alone : PEERS.get(peer);
if (!suite) throw new Error(`PEER is "${peer ?? ''}", but must be one of ${[...PEERS.keys()].join(', ')}`);
if (!/^[1-9]\d*$/.test(messages)) throw new Error(`MESSAGES is "${messages}", but must be a positive whole number`);

const workload = readWorkload(data, Number(messages));
const processor = describeProcessor();
console.log(`\n${processor}. One thread.\n`);
const figures = await suite((model) => new Meter(new Pack(model), workload));
if (figures) console.log(JSON.stringify({ peer, processor, ...figures }));
