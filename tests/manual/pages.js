// The manual, parsed.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { ROOT } from '../support/paths.js';

/** As GitHub makes it. */
const anchorOf = ({ children }) =>
  children
    .map(({ content }) => content)
    .join('')
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

/** `page` is a path in the checkout. */
export function readPage(page) {
  const blocks = new MarkdownIt().parse(readFileSync(join(ROOT, page), 'utf8'), {});
  const inlines = blocks.flatMap(({ children }) => children ?? []);
  return {
    page,
    anchors: blocks.flatMap(({ type }, index) => (type === 'heading_open' ? anchorOf(blocks[index + 1]) : [])),
    links: inlines.flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? []),
    inlineCode: inlines.flatMap(({ type, content }) => (type === 'code_inline' ? content : [])),
    examples: blocks
      .filter(({ type }) => type === 'fence' || type === 'code_block')
      .map(({ info, content, map }) => ({ page, place: `${page}:${map[0] + 1}`, language: info, text: content })),
  };
}

const topics = readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));

export const PAGES = ['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md', 'models/starter/README.md', ...topics].map(
  readPage,
);
