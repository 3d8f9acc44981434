import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { CLI, inCheckout } from './paths.js';
import { parseRows, toJsonLines } from './rows.js';
import { FROM, TO } from './workload.js';

export const T5_SMALL = 'google-t5/t5-small';

function sotto(args: string[], input = ''): string {
  return execFileSync(process.execPath, [CLI, ...args], { input, encoding: 'utf8', maxBuffer: Infinity });
}

/** One model, added as a user adds it, to a models folder of its own so that no other pack can answer. */
export class Pack {
  readonly name: string;
  readonly models: string;
  readonly bytes: number;
  /** What tells a command of `sotto` to use this pack. */
  readonly options: string[];

  /** `what` is a Hugging Face name or a folder. */
  constructor(what: string) {
    this.name = basename(what);
    this.models = inCheckout(`build/bench/models/${this.name}`);
    this.options = ['--from', FROM, '--to', TO, '--models', this.models];
    sotto(['add', what, '--models', this.models]);
    const index = JSON.parse(readFileSync(`${this.models}/index.json`, 'utf8')) as { packs: [{ bytes: number }] };
    this.bytes = index.packs[0].bytes;
  }

  translate(texts: string[]): string[] {
    return sotto(['translate', '--quality=fast', ...this.options], texts.join('\n')).split('\n', texts.length);
  }

  /** In each list, without prompts and end tokens. Not every peer reports its count, so all text is counted here. */
  countTokens(lists: string[][]): number[] {
    const rows = [[''], ...lists].flatMap((texts, list) => texts.map((source) => ({ source, list })));
    const answers = parseRows(sotto(['tokenize', ...this.options], toJsonLines(rows)), 'sotto tokenize');
    const [empty, ...others] = answers as unknown as { list: number; ids: number[] }[];
    const counts = lists.map(() => 0);
    for (const { list, ids } of others) (counts[list - 1] as number) += ids.length - (empty?.ids.length ?? 0);
    return counts;
  }
}
