/**
 * Translates the words of a cell and keeps its markup. The engine moves inline tags with their words, but knows tags only
 * as people type them in a chat. So it gets one paragraph at a time, with a short stand-in for each tag.
 */
import { decodeHTMLStrict, escapeText } from 'entities';
import { splitMarkup, type Piece } from './markup.js';

export type Translate = (text: string) => Promise<string>;

const STAND_IN = /(<\/?t\d+>|\{t\d+\})/;

interface Part extends Piece {
  /** What the engine sees of a tag or a thing. The two tags of a pair have the same number. */
  number: number;
}

const standIn = ({ kind, number }: Part) =>
  kind === 'thing' ? `{t${number}}` : `<${kind === 'close' ? '/' : ''}t${number}>`;
const asSaved = (parts: Part[]) => parts.map(({ saved }) => saved).join('');
export const joined = async (texts: (string | Promise<string>)[]) =>
  (await Promise.all(texts.map((text) => Promise.resolve(text)))).join('');

/** A tag whose partner is in another paragraph, or missing, becomes a break. */
function pairTags(pieces: Piece[]): Part[] {
  const parts = pieces.map((piece, number) => ({ ...piece, number }));
  const paired = new Set<Part>();
  let open: Part[] = [];
  for (const part of parts) {
    if (part.kind === 'break') open = [];
    if (part.kind === 'open') open.push(part);
    const partner = part.kind === 'close' && open.pop();
    if (!partner) continue;
    part.number = partner.number;
    paired.add(part).add(partner);
  }
  for (const part of parts)
    if ((part.kind === 'open' || part.kind === 'close') && !paired.has(part)) part.kind = 'break';
  return parts;
}

function splitParagraphs(parts: Part[]): Part[][] {
  const paragraphs: Part[][] = [[]];
  for (const part of parts) {
    if (part.kind === 'break') paragraphs.push([part], []);
    else paragraphs.at(-1)?.push(part);
  }
  return paragraphs;
}

/** The stand-ins of the pairs that are around some words. Undefined if the tags do not nest. */
function filledPairs(segments: string[]): Set<string> | undefined {
  const [open, filled] = [[] as string[], new Set<string>()];
  for (const [index, segment] of segments.entries()) {
    if (index % 2 === 0 || segment.startsWith('{')) {
      if (/[\p{L}\p{N}]/u.test(segment)) for (const tag of open) filled.add(tag);
    } else if (!segment.startsWith('</')) open.push(segment);
    else if (open.pop() !== segment.replace('/', '')) return undefined;
  }
  return filled;
}

/** Whether a translation has each stand-in once, with its tags nested, and no link or emphasis emptied. */
function keepsMarkup(source: string, translation: string, standIns: string[]): boolean {
  const segments = translation.split(STAND_IN);
  const found = segments.filter((_, index) => index % 2);
  if (found.sort().join() !== standIns.sort().join()) return false;
  const filled = filledPairs(segments);
  return filled !== undefined && [...(filledPairs(source.split(STAND_IN)) ?? [])].every((tag) => filled.has(tag));
}

/** A model may leave a space inside a tag, or between a tag and a comma. */
const closeUp = (text: string) => text.replace(/(?<= <t\d+>) | (?=<\/t\d+> )|(?<=<\/t\d+>) (?=[,.](?: |$))/g, '');

async function translateParagraph(parts: Part[], translate: Translate, escape: (text: string) => string) {
  const texts = parts.filter(({ kind }) => kind === 'text');
  if (!texts.some(({ saved }) => /\p{L}/u.test(decodeHTMLStrict(saved)))) return asSaved(parts);

  const byStandIn = new Map(parts.filter(({ kind }) => kind !== 'text').map((part) => [standIn(part), part]));
  if (texts.length > 1 || parts.some(({ kind }) => kind === 'thing') || parts.length === 1) {
    const source = parts.map((part) => (part.kind === 'text' ? decodeHTMLStrict(part.saved) : standIn(part))).join('');
    const words = source.trim().replace(/[\t\r\n ]+/g, ' ');
    const translation = await translate(words);
    if (translation === words) return asSaved(parts);
    const [before, after] = [source.slice(0, -source.trimStart().length), source.slice(source.trimEnd().length)];
    if (parts.length === 1) return escape(before + translation + after);
    if (keepsMarkup(words, translation, [...byStandIn.keys()])) {
      const segments = (before + closeUp(translation) + after).split(STAND_IN);
      return segments.map((segment) => byStandIn.get(segment)?.saved ?? escape(segment)).join('');
    }
  }
  // The tags stay where they are if they are around all the words, or did not come back well.
  return joined(
    parts.map((part): string | Promise<string> =>
      part.kind === 'text' ? translateParagraph([part], translate, escape) : part.saved,
    ),
  );
}

export function translateMarkup(cell: string, isWordPress: boolean, translate: Translate): Promise<string> {
  // A title's "Salt & pepper" is no HTML, and must not get a character reference.
  const isEscaped = cell.includes('&') ? decodeHTMLStrict(cell) !== cell : /<[a-z]/i.test(cell);
  const escape = (text: string) => (isEscaped ? escapeText(text) : text.replace(/<(?=[a-z/!?])/gi, '&lt;'));
  const paragraphs = splitParagraphs(pairTags(splitMarkup(cell, isWordPress)));
  return joined(paragraphs.map((parts) => translateParagraph(parts, translate, escape)));
}
