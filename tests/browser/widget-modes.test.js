// The views that lie in the page, for a desk or a kiosk.
import { expect, test } from 'vitest';
import { agentOf, counterOf, eventually, storedNames } from './widget-driver.js';
import { LANGUAGES, startShop } from './widget-shop.js';

const head = '<style>html, body { height: 100%; margin: 0 }</style>';

test('two people share one element, side by side or one above the other', async () => {
  const shop = await startShop({ models: 'tiny', head, attributes: `${LANGUAGES} mode="desk"` });
  const { page, shopper } = await shop.visit();
  const [customer, agent] = [counterOf(page), agentOf(page)];
  await agent.composer.waitFor();
  expect([await shopper.launcher.count(), await storedNames(page)]).toEqual([0, []]);

  await customer.say('Die Jacke ist zu klein.');
  await agent.say('You can return it.');
  for (const side of [customer, agent]) await eventually(() => side.part('translation').count()).toBe(2);
  expect(await customer.bubbles()).toEqual(await agent.texts('de'));
  expect(await agent.bubbles()).toEqual(await customer.texts('en'));

  expect(await agent.root.boundingBox()).toMatchObject({ x: expect.closeTo(640, -1), y: 0, height: 720 });
  await page.setViewportSize({ width: 400, height: 800 });
  await eventually(() => agent.root.boundingBox()).toMatchObject({ x: 0, y: expect.closeTo(400, -1), width: 400 });

  await agent.button('Privacy and history').click();
  await agent.button('Clear history').click();
  await agent.button('Delete').click();
  await eventually(customer.bubbles).toEqual([]);
});

test('two windows can each show one side, and the mode can change', async () => {
  const shop = await startShop({ head, attributes: `${LANGUAGES} mode="agent"` });
  const [{ page: behind }, { page: front, shopper }] = [await shop.visit(), await shop.visit()];
  const setMode = (mode) =>
    front.locator('sotto-chat').evaluate((chat, value) => chat.setAttribute('mode', value), mode);
  await agentOf(front).composer.waitFor();
  await setMode('customer');
  await counterOf(front).say('Hallo');
  await eventually(agentOf(behind).bubbles).toEqual(['Hallo']);
  expect(await agentOf(front).root.count()).toBe(0);

  await setMode('kiosk');
  await shopper.launcher.waitFor();
  expect(shop.console()).toContain('mode is "kiosk"');
});
