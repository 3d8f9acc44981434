import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findLinks } from '../../web/src/widget/view/links.ts';

test.each([
  ['See https://shop.example/a?b=1&c.', ['https://shop.example/a?b=1&c']],
  ['(www.shop.example/a_(b)), „http://müller.example“', ['www.shop.example/a_(b)', 'http://müller.example']],
  ['请看https://shop.example/a。谢谢', ['https://shop.example/a']],
  ['javascript:alert(1) data:text/html,x https:// me@www.example', []],
  ['https://shop.example@elsewhere.example https://shоp.example', []],
  ['https://elsewhere.example/\u202eelpmaxe.pohs', ['https://elsewhere.example/']],
])('%s', (text, links) => {
  expect(findLinks(text).flatMap((run) => (run.href ? run.text : []))).toEqual(links);
});

test('the runs are the text, and a link is always to the web', () => {
  const piece = fc.oneof(fc.webUrl(), fc.string({ unit: 'binary' }), fc.constantFrom('www.', 'http://', ' ', ')', '.'));
  const check = (pieces) => {
    const runs = findLinks(pieces.join(''));
    expect(runs.map(({ text }) => text).join('')).toBe(pieces.join(''));
    for (const { href } of runs) if (href) expect(href).toMatch(/^https?:\/\//);
  };
  fc.assert(fc.property(fc.array(piece), check), { seed: 1 });
});
