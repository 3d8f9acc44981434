import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { inCheckout } from './paths.js';

/** Corpus chrF against these references, with sacreBLEU's defaults. */
export function chrfScorer(references: string[] | undefined) {
  if (!references) return undefined;
  const file = inCheckout('build/bench/references.txt');
  writeFileSync(file, `${references.join('\n')}\n`);
  return (translations: string[]): number => {
    const sacrebleu = inCheckout('.toolchain/reference/bin/sacrebleu');
    const input = `${translations.join('\n')}\n`;
    return Number(execFileSync(sacrebleu, [file, '--metrics', 'chrf', '--score-only'], { input, encoding: 'utf8' }));
  };
}
