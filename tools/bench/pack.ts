import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { inCheckout } from './paths.js';
import { FROM, TO } from './workload.js';

export const T5_SMALL = 'google-t5/t5-small';

function sotto(args: string[], input = ''): string {
  return execFileSync(process.execPath, [inCheckout('dist/node/cli.js'), ...args], {
    input,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
}

/** One model, added as a user adds it, to a models folder of its own so that no other pack can answer. */
export class Pack {
  readonly name: string;
  readonly models: string;
  readonly bytes: number;

  /** `what` is a Hugging Face name or a folder. */
  constructor(what: string) {
    this.name = basename(what);
    this.models = inCheckout(`build/bench/models/${this.name}`);
    sotto(['add', what, '--models', this.models]);
    const index = JSON.parse(readFileSync(`${this.models}/index.json`, 'utf8')) as { packs: [{ bytes: number }] };
    this.bytes = index.packs[0].bytes;
  }

  /** Runs a command of `sotto` on this pack. */
  run(command: string, input: string): string {
    return sotto([command, '--from', FROM, '--to', TO, '--models', this.models], input);
  }

  /** Without the prompt and the end token. Not every peer reports its count, so all text is counted here. */
  countTokens(texts: string[]): number {
    const rows = ['', ...texts.flatMap((text) => text.split('\n'))].map((source) => JSON.stringify({ source }));
    const answers = this.run('tokenize', rows.join('\n')).trimEnd().split('\n');
    const [overhead = 0, ...lengths] = answers.map((line) => (JSON.parse(line) as { ids: number[] }).ids.length);
    return lengths.reduce((total, length) => total + length - overhead, 0);
  }
}
