import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { inCheckout } from './paths.js';

/** Of the corpus, with sacreBLEU's defaults. */
export function chrf(translations: string[], references: string[]): number {
  const file = inCheckout('build/bench/references.txt');
  writeFileSync(file, `${references.join('\n')}\n`);
  const sacrebleu = inCheckout('.toolchain/reference/bin/sacrebleu');
  const input = `${translations.join('\n')}\n`;
  return Number(execFileSync(sacrebleu, [file, '--metrics', 'chrf', '--score-only'], { input, encoding: 'utf8' }));
}
