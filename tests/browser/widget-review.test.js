// How the owner and the writer steer a translation.
import { expect, test } from 'vitest';
import { eventually } from './widget-driver.js';
import { startShopWithDesk } from './widget-own-transport.js';
import { LANGUAGES } from './widget-shop.js';

const QUESTION = 'Die Jacke ist zu klein.';
const CORRECTION = 'The anorak does not fit me.';

test('a writer reads the translation back, takes another or corrects it, and the correction is remembered', async () => {
  const { desk, ...shop } = await startShopWithDesk({ attributes: `${LANGUAGES} quality="best"` });
  const { page, shopper } = await shop.visit();
  const editor = shopper.root.getByRole('textbox', { name: 'Übersetzung' });
  const check = async (text) => {
    await shopper.composer.fill(text);
    await shopper.button('Übersetzung prüfen').click();
    await shopper.part('back').waitFor();
    return [await editor.inputValue(), await shopper.part('back').innerText()];
  };
  await shopper.open();
  const [first] = await check('Ich habe leider das falsche Ladegerät bekommen.');
  await shopper.part('alternative').last().click();
  const other = await editor.inputValue();
  expect([other === first, desk.received, await shopper.bubbles()]).toEqual([false, [], []]);
  await shopper.button('Senden').click();

  const [, back] = await check(QUESTION);
  await editor.fill(CORRECTION);
  await eventually(() => shopper.part('back').allInnerTexts()).toEqual([expect.not.stringContaining(back)]);
  await editor.press('Enter');
  await eventually(shopper.deliveries).toEqual(['Gesendet', 'Gesendet']);

  // Fifty replies push the correction out of the page that is read.
  await page.locator('sotto-chat').evaluate(async (chat) => {
    for (let count = 0; count < 50; count++) await chat.receive({ text: '' });
  });
  await page.reload();
  await shopper.say(QUESTION);
  await eventually(() => desk.received.map(({ translation }) => translation)).toEqual([other, CORRECTION, CORRECTION]);
});

test('the memory and the form of address hold, and an unsure translation is marked for both sides', async () => {
  const attributes = `${LANGUAGES} memory="/replies.csv" formality="informal" quality="fastest"`;
  const { desk, ...shop } = await startShopWithDesk({ models: true, attributes });
  shop.server.fault(/replies\.csv$/, () => ({ status: 200, body: 'en,de\nWe are closed.,Der Laden hat zu.\n' }));
  const { page, shopper, call } = await shop.visit();
  // The worker's answers get the confidence that the test sets, whatever the pack's calibration is.
  await page.evaluate(() => {
    const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, 'data');
    window.confidence = 0.5;
    Object.defineProperty(MessageEvent.prototype, 'data', {
      get() {
        const data = get.call(this);
        if (data?.answer?.confidence) data.answer.confidence = window.confidence;
        return data;
      },
    });
  });
  await shopper.open();
  for (const text of ['We are closed.', 'Can you help me?']) await call('receive', { text });
  await eventually(shopper.bubbles).toEqual(['Der Laden hat zu.', expect.stringMatching(/^Kannst du/)]);
  expect(shop.written()).toContain('quality is "fastest"');
  expect(await shopper.part('unsure').count()).toBe(0);

  await page.evaluate(() => (window.confidence = 0.49));
  await shopper.say(QUESTION);
  await eventually(() => desk.received).toMatchObject([{ warning: expect.stringContaining('unsure') }]);
  expect(await shopper.part('unsure').innerText()).toBe('Die Übersetzung ist unsicher.');
});
