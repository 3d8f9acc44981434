/** Tells a message that needs no translation, and the language that a shopper writes. It is loaded on demand. */
import { eld } from 'eld/extrasmall';
import type { Direction, Evidence } from '../protocol.js';

/** How far one language's score, from 0 to 1, must lead the other's. It and the window were set on BConTrasT. */
const LEAD = 0.2;
const WINDOW_WORDS = 3;
/** To pass for another language than expected, a text must lead that one, and every other, by these. Set likewise. */
const LEAD_OVER_EXPECTED = 0.1;
const LEAD_OVER_ANY = 0.05;
/** "ok" and "merci beaucoup" are written in every language. */
const FEWEST_WORDS = 3;
const BORROWED = /^(ok(ay)?|hi|hello|thanks?|sorry|bye)\P{L}*$/iu;
const LONGEST_SAMPLE = 2000;

const KNOWN = new Set(Object.values(eld.info().Languages));

/** The detector has one code for Norwegian. */
function codeOf(tag: string): string {
  const [language = ''] = tag.toLowerCase().split(/[-_]/);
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
  return whole.isReliable() && leads(whole, to, from) && !hasPassage(text.split(/\s+/), from, to);
}

/** A question may come with a long quotation in another language, and the detector reads only a text's start. */
function hasPassage(words: string[], language: string, rival: string): boolean {
  return words.some((_, start) => {
    const window = words.slice(start, start + WINDOW_WORDS);
    return window.length === WINDOW_WORDS && leads(eld.detect(window.join(' ')), language, rival);
  });
}

/** Names and addresses say nothing of their writer's language. Scripts without spaces have two letters to a word. */
function countTellingWords(words: string[]): number {
  const unspaced = words.join('').match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]/gu)?.length ?? 0;
  // One capital may be a German noun's. Two in a row are a name's.
  const capital = (index: number) => index > 0 && /^\p{Lu}\p{Ll}/u.test(words[index] ?? '');
  const inName = (index: number) => capital(index) && (capital(index - 1) || capital(index + 1));
  const plain = words.filter((word, index) => !inName(index) && !BORROWED.test(word));
  return Math.max(plain.length, Math.floor(unspaced / 2));
}

/** The language of a text whose writer is thought to use `expected`, or null if the text does not tell. */
export function identify(text: string, expected: string): Evidence | null {
  const own = codeOf(expected);
  // Links, codes and letters that spell a name are left out.
  const words = text
    .slice(0, LONGEST_SAMPLE)
    .split(/\s+/)
    .filter((word) => /\p{L}\p{M}*\p{L}/u.test(word) && !/^[!-~]*[\d@/_][!-~]*$/.test(word));
  const count = countTellingWords(words);
  const result = eld.detect(words.join(' '));
  if (count < FEWEST_WORDS || !KNOWN.has(own) || !result.isReliable()) return null;
  if (result.language === own) return { language: expected, words: count };
  const scores = result.getScores();
  const [best = 0, second = 0] = Object.values(scores);
  const clear = best - (scores[own] ?? 0) > LEAD_OVER_EXPECTED && best - second > LEAD_OVER_ANY;
  return clear && !hasPassage(words, own, result.language) ? { language: result.language, words: count } : null;
}
