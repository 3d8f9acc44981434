import type { Warning } from '../../../web/src/protocol.js';
import { clearProgress } from './progress.js';

const WARNINGS: Record<Warning, string> = {
  number: 'a number may have been changed or lost',
  negation: 'a negation may have been lost',
  term: 'a required term may have been lost',
  incomplete: 'the translation may be incomplete',
};

export function printWarnings(warnings: Warning[], line?: number): void {
  if (warnings.length === 0) return;
  clearProgress();
  console.error(`Warning${line ? ` for line ${line}` : ''}: ${warnings.map((kind) => WARNINGS[kind]).join('; ')}.`);
}
