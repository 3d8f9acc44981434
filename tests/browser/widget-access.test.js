// The widget for people who use a keyboard or a screen reader.
import { expect, test } from 'vitest';
import { audit } from './widget-audit.js';
import { agentOf, eventually, hasFocus } from './widget-driver.js';
import { startShopWithDesk } from './widget-own-transport.js';
import { LANGUAGES, SHARDS, startShop } from './widget-shop.js';
import { FORMAT_1, restore } from './widget-stored.js';

const PRODUCT = '<title>Jacke</title><meta property="og:type" content="product">';

test('axe finds nothing in any state, light or dark', async () => {
  const attributes = `${LANGUAGES} quality="best" quick-replies="Thank you."`;
  const device = { reducedMotion: 'reduce', viewport: { width: 900, height: 1800 } };
  const head = `${PRODUCT}<style>html, body { height: 100% } sotto-chat { --sotto-height: 1600px }</style>`;
  const shop = await startShopWithDesk({ attributes, head, device });
  const release = shop.hold(SHARDS);
  const { page, shopper, host, call } = await shop.visit();
  await shopper.open();
  await host('notify', {
    type: 'availability',
    available: false,
    hours: { timeZone: 'UTC', days: [{ day: 1, from: 540, to: 1020 }] },
  });
  await shopper.part('progress').waitFor();
  await audit(page, 'empty, loading, away');

  release();
  await page.evaluate(restore, FORMAT_1);
  await page.locator('sotto-chat').evaluate((chat) => chat.setAttribute('greeting', 'Thank you.'));
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await host('receive', { id: '1', text: 'We never charge for returns. https://shop.example/a', time: Date.now() });
  for (const event of [
    { type: 'typing', active: true },
    { type: 'resolved', resolved: true },
  ])
    await host('notify', event);
  await shopper.part('warning').waitFor();
  await shopper.composer.fill('Ich habe leider das falsche Ladegerät bekommen.');
  await shopper.button('Übersetzung prüfen').click();
  await shopper.part('back').waitFor();
  await shopper.openMenu();
  await shopper.button('Verlauf löschen').click();
  await audit(page, 'every kind of message, review, menu');

  await call('close');
  await call('setLanguage', 'ar');
  await call('receive', { text: 'Hello' });
  await audit(page, 'launcher with a badge');
  await page.setViewportSize({ width: 320, height: 1800 });
  await call('open');
  await page.getByRole('status').getByText('العربية').waitFor();
  await audit(page, 'narrow, right to left, untranslated');
  await page.locator('sotto-chat').evaluate((chat) => chat.setAttribute('mode', 'desk'));
  await agentOf(page).composer.waitFor();
  await audit(page, 'desk');
});

test('each reply is announced once, in the language that it is shown in, and nothing else is', async () => {
  const shop = await startShop({ models: 'tiny' });
  const release = shop.hold(SHARDS);
  const { page, shopper, call } = await shop.visit();
  await page.evaluate(restore, FORMAT_1);
  await page.locator('sotto-chat').evaluate((chat) => {
    window.spoken = [];
    const isSpoken = ({ target }) =>
      target.closest?.('[aria-live], [role=log]')?.getAttribute('aria-live') !== 'off' &&
      target.closest?.('[aria-live], [role=log]');
    new MutationObserver((changes) => {
      const added = changes.filter(isSpoken).flatMap(({ addedNodes }) => [...addedNodes]);
      window.spoken.push(
        ...added
          .filter((node) => node.textContent.trim() && node.nodeType !== Node.COMMENT_NODE)
          .map((node) => [node.lang, node.textContent]),
      );
    }).observe(chat.shadowRoot, { subtree: true, childList: true });
  });
  const spoken = () => page.evaluate(() => window.spoken);
  await shopper.open();
  await call('receive', { text: 'Thank you for your order.' });
  await shopper.say('Vielen Dank!');
  await call('receive', { text: 'You can return it.' });
  expect(await spoken()).toEqual([]);
  release();
  await eventually(shopper.statuses).toEqual([]);
  const [first, , second] = (await shopper.bubbles()).slice(-3);

  await call('close');
  await call('setLanguage', 'ja');
  await call('receive', { text: 'Goodbye.' });
  await eventually(spoken).toEqual([
    ['de', first],
    ['de', second],
    ['en', 'Goodbye.'],
  ]);
});

test('the menu, the language and a quick reply work by keyboard, and the focus is never lost', async () => {
  const { page, shopper } = await (await startShop({ attributes: `${LANGUAGES} quick-replies="Hello"` })).visit();
  const reach = async (locator, key = 'Shift+Tab') => {
    for (let presses = 0; presses < 12 && !(await hasFocus(locator)); presses++) await page.keyboard.press(key);
    expect(await hasFocus(locator)).toBe(true);
  };
  const press = async (name, key) => {
    await reach(shopper.button(name), key);
    await page.keyboard.press('Enter');
  };
  await shopper.open();
  await press('Hello');
  await eventually(shopper.bubbles).toEqual(['Hello']);
  await press('Datenschutz und Verlauf');
  await page.keyboard.press('Escape');
  expect([await shopper.part('menu').count(), await shopper.root.isVisible()]).toEqual([0, true]);
  await page.keyboard.press('Enter');
  await press('Verlauf löschen', 'Tab');
  expect(await hasFocus(shopper.button('Abbrechen'))).toBe(true);
  await press('Löschen');
  await eventually(() => hasFocus(shopper.composer)).toBe(true);
  await reach(page.getByRole('combobox'));
  await page.keyboard.press('ArrowDown');
  expect(await hasFocus(page.getByRole('combobox', { name: 'Language' }))).toBe(true);
});
