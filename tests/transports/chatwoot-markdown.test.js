import fc from 'fast-check';
import { expect, test } from 'vitest';
import { agentText } from '../../web/src/transports/agent-text.ts';
import { escapeMarkdown, markdownToText } from '../../web/src/transports/chatwoot/markdown.ts';
import { readMarkdown, renderMarkdown } from '../support/chatwoot/markdown.js';

const PIECES = [
  ...'!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~ \t\na1é語',
  ...[
    '    ',
    '\n\n',
    '\r\n',
    '---',
    '===',
    '```',
    '**',
    '~~',
    '...',
    '(c)',
    '+-',
    '1. ',
    '- ',
    '&amp;',
    '&#60;',
    '| a |',
  ],
  ...['https://shop.example/a_b%20c', 'www.shop.example', 'a@shop.example', 'mailto:', '<script>', '![a](b)'],
  ...['[a](javascript:alert(1))', '[@a](mention://user/1/a)', '[a]: /b', '{{contact.email}}', "it's"],
];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => pieces.join(''));
const context = { languages: { customer: 'de', agent: 'en' } };
/** A page shows any run of spaces alike, and Chatwoot curls the apostrophe in a word. */
const words = (text) => text.replaceAll('’', "'").split(/\s+/).filter(Boolean);

test("whatever the shopper writes stays text in Chatwoot's Markdown", () => {
  const property = fc.property(texts, texts, (text, translation) => {
    fc.pre(text.trim() !== '' && translation.trim() !== '');
    const content = agentText({ text, translation }, context, escapeMarkdown);
    const html = renderMarkdown(content);
    expect(html.replaceAll(/<\/?p>|<br>/g, '').match(/<[^>]*>/g)).toEqual(['<blockquote>', '</blockquote>']);
    const [above, quoted] = content.split(/^(?=> )(.*)/ms);
    expect(words(readMarkdown(above))).toEqual(words(translation));
    expect(words(readMarkdown(quoted).replaceAll(/^> /gm, ''))).toEqual(words(text));
  });
  fc.assert(property, { seed: 8, numRuns: 2000 });
});

test('ordinary prose needs no escapes', () => {
  const prose = "Hello, it's torn. Can I return it? Thanks!";
  expect(escapeMarkdown(prose)).toBe(prose);
});

test.each([
  ['It is **ready**, see _below_.', 'It is ready, see below.'],
  ['Order A\\_17\\*2 & 3 < 4', 'Order A_17*2 & 3 < 4'],
  ['One\\\nTwo\nThree\n\nFour', 'One\nTwo\nThree\n\nFour'],
  ['[Track it](https://shop.example/t?a=1&b=2)', 'Track it (https://shop.example/t?a=1&b=2)'],
  [
    '<https://shop.example/a_b> or www.shop.example or a@shop.example',
    'https://shop.example/a_b or www.shop.example or a@shop.example',
  ],
  [
    '[Click](javascript:alert(1)) <img src=x onerror=alert(1)>',
    'Click (javascript:alert(1)) <img src=x onerror=alert(1)>',
  ],
  ['3. Pack it\n4. Post it\n\n* `RMA_1`', '3. Pack it\n4. Post it\n\n• RMA_1'],
  ['> Is it blue?\n\nIt is ~~blue~~ green.', '> Is it blue?\n\nIt is ~~blue~~ green.'],
  ['![](https://shop.example/a.png)', 'https://shop.example/a.png'],
])("the agent's %j is read as text", (markdown, text) => {
  expect(markdownToText(markdown)).toBe(text);
});
