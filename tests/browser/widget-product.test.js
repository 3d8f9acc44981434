// Which product the chat is about, on pages as shops really make them.
import { expect, test } from 'vitest';
import { eventually } from './widget-driver.js';
import { startShop } from './widget-shop.js';

const linkedData = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
const meta = (name, value) => `<meta property="${name}" content="${value}">`;
const trail = (...names) => ({
  '@type': 'BreadcrumbList',
  itemListElement: names.map((name, index) => ({
    position: index + 1,
    item: { name, '@id': `https://shop.example/${index ? 'page' : ''}` },
  })),
});
const featured = { '@type': 'Product', name: 'Wool Socks', url: 'https://shop.example/products/socks' };

/** A path, its head, and its product. */
const PAGES = [
  [
    '/product/hut/',
    '<title>Salz &amp; Pfeffer – Laden</title>' +
      linkedData({
        '@graph': [
          trail('Start', 'Küche', 'Mühlen', 'Salz &amp;amp; Pfeffer'),
          { '@type': ['Product'], name: 'Salz &amp;amp; Pfeffer', sku: 17, description: 'Zwei\nMühlen.' },
        ],
      }),
    { name: 'Salz & Pfeffer', category: 'Küche > Mühlen', description: 'Zwei Mühlen.' },
  ],
  ['/pages/help', `<title>Help</title>${linkedData([featured, trail('Home', 'Help')])}`, null],
  [
    '/de/collections/rain/products/coat?variant=1',
    '<title>Stay dry</title>' +
      linkedData(featured) +
      linkedData({
        '@type': 'ProductGroup',
        name: 'Coat',
        url: '/products/coat',
        brand: { name: 'On' },
        hasVariant: [{ sku: 'C-1' }],
      }),
    { name: 'Coat', brand: 'On', sku: 'C-1' },
  ],
  ['/sale', `<title>Sale</title>${linkedData(['Cap', 'Hat'].map((name) => ({ '@type': 'Product', name })))}`, null],
  [
    '/produkt/glas/',
    `<title>Glas – Laden</title>${linkedData(trail('Start', 'Gläser', 'Glas'))}`,
    { name: 'Glas', category: 'Gläser' },
  ],
  [
    '/p/7',
    meta('og:type', 'product') +
      meta('og:title', 'Case - Red - Shop') +
      meta('og:site_name', 'Shop') +
      linkedData(trail('Home', 'Phones')),
    { name: 'Case - Red', category: 'Phones' },
  ],
  ['/products/x', '<title>&lt;img src=x> | Shop</title>', { name: '<img src=x>' }],
];

test('the product follows a single-page app, is shown, and the owner’s comes first', async () => {
  const { page, shopper, events, call } = await (await startShop()).visit();
  const expectProduct = async (fields) => {
    const { origin, pathname } = new URL(page.url());
    const product = fields && { ...fields, url: origin + pathname };
    await eventually(async () => (await events(/product/)).at(-1)?.product).toEqual(product);
    expect(await shopper.part('product').locator('bdi').allInnerTexts()).toEqual(fields ? [fields.name] : []);
  };
  await shopper.open();
  for (const [path, head, product] of PAGES) {
    await page.evaluate(
      ([address, markup]) => {
        history.pushState(null, '', address);
        document.head.replaceWith(new DOMParser().parseFromString(markup, 'text/html').head);
      },
      [path, head],
    );
    await expectProduct(product);
  }
  await call('setProduct', { name: 'Gift card', sku: 'G-25' });
  await expectProduct({ name: 'Gift card', sku: 'G-25' });
  await call('setProduct', null);
  await expectProduct(PAGES.at(-1)[2]);
});
