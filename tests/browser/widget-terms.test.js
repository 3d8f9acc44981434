// The shop's own words, and translations that should not be trusted.
import { expect, onTestFinished, test } from 'vitest';
import { startChatwoot } from '../support/stand-in-chatwoot.js';
import { eventually } from './widget-driver.js';
import { startShopWithDesk } from './widget-own-transport.js';
import { LANGUAGES, startShop } from './widget-shop.js';

const linkedData = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
const openGraph = (tags) =>
  Object.entries(tags)
    .map(([name, value]) => `<meta property="${name}" content="${value}">`)
    .join('');

/** A product's name and brand, as each kind of shop states them. */
const PAGES = [
  ['Roter Garten', 'Kleine Katze', linkedData({ '@type': 'Product', name: 'Roter Garten', brand: 'Kleine Katze' })],
  [
    'Großer Baum',
    'Alter Hund',
    '<script type="application/ld+json">{ broken</script>' +
      linkedData({
        '@graph': [
          { '@type': 'Organization', '@id': '#maker', name: 'Alter Hund' },
          { '@type': ['ProductGroup', 'Thing'], name: 'Großer Baum', brand: [{ '@id': '#maker' }] },
        ],
      }),
  ],
  [
    'Blaue Blume',
    'Neues Haus',
    linkedData([null, { '@type': 'Product', name: 7, brand: {} }]) +
      openGraph({ 'og:type': 'product', 'og:title': 'Blaue Blume', 'product:brand': 'Neues Haus' }),
  ],
];

test('the glossary holds, and the page’s product, brand and SKU are never translated', async () => {
  const { desk, ...shop } = await startShopWithDesk({ attributes: `${LANGUAGES} glossary="/terms.csv"` });
  shop.server.fault(/^\/terms\.csv$/, () => ({ status: 200, body: 'en,de\nanorak,Jacke\n' }));
  const { page, call } = await shop.visit();
  const translate = async (text) => {
    await call('send', text);
    await eventually(() => desk.texts().at(-1)).toBe(text);
    return desk.received.at(-1);
  };
  expect((await translate('Die Jacke ist zu klein.')).translation).toMatch(/anorak/i);

  // As a single-page app changes its head.
  const navigate = (head) =>
    page.evaluate(
      (markup) => document.head.replaceWith(new DOMParser().parseFromString(markup, 'text/html').head),
      head,
    );
  for (const [name, brand, head] of PAGES) {
    await navigate(head);
    const { translation, context } = await translate(
      `Ich möchte ${name} von ${brand} für morgen bestellen, wenn das geht.`,
    );
    expect([translation.includes(name), translation.includes(brand), context.product.name]).toEqual([true, true, name]);
  }
  await navigate(linkedData({ '@type': 'Product', name: 'Blaue Blume', sku: 'Rot Klein' }));
  expect((await translate('Ich möchte Rot Klein bestellen.')).translation).toContain('Rot Klein');
  await navigate(openGraph({ 'og:type': 'website', 'og:title': 'Hilfe' }));
  expect((await translate('Danke.')).context.product.name).toBe('Blaue Blume');
});

test.each([
  ['is missing', { status: 404 }],
  ['is malformed', { status: 200, body: '{ "Jacke": ' }],
])('a glossary that %s is named in the console, and translation goes on', async (_, answer) => {
  const { desk, ...shop } = await startShopWithDesk({ attributes: `${LANGUAGES} glossary="/terms.json"` });
  shop.server.fault(/^\/terms\.json$/, () => answer);
  await (await shop.visit()).call('send', 'Die Jacke ist zu klein.');
  await eventually(() => desk.received).toMatchObject([{ translation: expect.any(String), untranslated: false }]);
  expect(shop.written()).toMatch(/Sotto: .*glossary.*terms\.json/);
});

test('a doubtful translation stands beside its original with the reason, for the shopper and for the agent', async () => {
  const chatwoot = await startChatwoot();
  onTestFinished(chatwoot.close);
  const { shopper } = await (await startShop({ models: 'tiny', transport: chatwoot.settings })).visit();
  await shopper.open();
  // The tiny model drops "nie" and "never".
  await shopper.say('Das Paket kam nie an.');
  await eventually(chatwoot.agent.received).toHaveLength(1);
  expect(chatwoot.agent.received()[0]).toContain('A “not” or “no” may have been lost in the translation.');
  expect(chatwoot.agent.received()[0]).toContain('> Das Paket kam nie an.');

  chatwoot.agent.reply('We never charge for returns.');
  chatwoot.agent.reply('Thank you.');
  await eventually(() => shopper.part('translation').count()).toBe(3);
  const [, doubtful, sound] = await shopper.messages.allInnerTexts();
  expect(doubtful).toMatch(/Original We never charge for returns\.\s+Ein „nicht“ oder „kein“ könnte/);
  expect(sound).not.toContain('könnte');
});
