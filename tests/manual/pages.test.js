import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/paths.js';
import { EXAMPLES } from './examples.js';
import { PAGES, readPage } from './pages.js';

function leadsSomewhere(page, link) {
  const [file, anchor] = link.split('#');
  const target = file ? join(dirname(page), file) : page;
  return existsSync(join(ROOT, target)) && (!anchor || readPage(target).anchors.includes(anchor));
}

test('each link within the project leads to a file and a heading', () => {
  const broken = PAGES.flatMap(({ page, links }) =>
    links.filter((link) => !URL.canParse(link) && !leadsSomewhere(page, link)).map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test('the README leads to every page', () => {
  const [readme, ...others] = PAGES;
  expect(others.map(({ page }) => page).filter((page) => !readme.links.includes(page))).toEqual([]);
});

test('each example is of a kind that a test runs', () => {
  expect(EXAMPLES.filter(({ kind }) => !kind).map(({ place }) => place)).toEqual([]);
});
