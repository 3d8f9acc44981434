/** Tells a message that needs no translation. It is loaded only when the engine suspects one. */
import { eld } from 'eld/extrasmall';
import type { Direction } from '../protocol.js';

/** How far one language's score, from 0 to 1, must lead the other's. It and the window were set on BConTrasT. */
const LEAD = 0.2;
const WINDOW_WORDS = 3;

const KNOWN = new Set(Object.values(eld.info().Languages));

/** The detector has one code for Norwegian. */
function codeOf(tag: string): string {
  const [language = ''] = tag.split('-');
  return language === 'nb' || language === 'nn' ? 'no' : language;
}

function leads(result: ReturnType<typeof eld.detect>, language: string, rival: string): boolean {
  if (result.language !== language) return false;
  const scores = result.getScores();
  return (scores[language] ?? 0) - (scores[rival] ?? 0) > LEAD;
}

/** Errs towards false: a message that is translated needlessly can still be read. */
export function isInTargetLanguage(text: string, direction: Direction): boolean {
  const [from, to] = [codeOf(direction.from), codeOf(direction.to)];
  // A language that the detector lacks would pass for its nearest relative.
  if (!KNOWN.has(from)) return false;
  const whole = eld.detect(text);
  if (!whole.isReliable() || !leads(whole, to, from)) return false;
  // A question may come with a long quotation in the reader's language, and the detector reads only a text's start.
  const words = text.split(/\s+/);
  return !words.some((_, start) => {
    const window = words.slice(start, start + WINDOW_WORDS);
    return window.length === WINDOW_WORDS && leads(eld.detect(window.join(' ')), from, to);
  });
}
