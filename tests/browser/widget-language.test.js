// Which language the shopper gets, and the widget's own words in it.
import { expect, test } from 'vitest';
import { eventually } from './widget-driver.js';
import { startShopWithDesk } from './widget-own-transport.js';
import { startShop } from './widget-shop.js';

const attributes = 'shop-language="en"';

test('it learns the language from what is typed, keeps it through "ok" and a quotation, and obeys a choice', async () => {
  const { desk, ...shop } = await startShopWithDesk({ attributes, device: { locale: 'en-US' } });
  const { page, shopper, events, call } = await shop.visit();
  const say = async (text) => {
    await call('send', text);
    await eventually(() => desk.texts().at(-1)).toBe(text);
    return { ...desk.received.at(-1), language: await page.locator('sotto-chat').evaluate((chat) => chat.language) };
  };
  await call('open');
  await call('receive', { text: 'Thank you for your order.' });
  expect(await say('ok')).toMatchObject({ language: 'en-US', translation: null });
  expect(await say('Die Jacke ist zu klein.')).toMatchObject({ language: 'de', translation: expect.any(String) });
  await shopper.messages.first().locator('[part=translation][lang=de]').waitFor();
  for (const text of ['ok', 'ok, thank you', 'Your payment could not be processed by the bank.']) {
    expect(await say(text), text).toMatchObject({ language: 'de', untranslated: false });
  }
  expect(desk.received.at(-1).translation).toBeNull();
  expect(await events(/language/)).toMatchObject([{ language: 'de' }]);

  await page.reload();
  await shopper.composer.waitFor();
  // The second English message in a row.
  expect(await say('Could we please go on in English now?')).toMatchObject({ language: 'en' });
  await page.getByRole('combobox', { name: 'Language' }).selectOption({ label: 'Deutsch · 1 MB' });
  await shopper.composer.waitFor();
  for (const text of ['Where is my parcel now?', 'I have been waiting for a week.']) {
    expect(await say(text)).toMatchObject({ language: 'de' });
  }
  await call('setLanguage', 'it');
  await page.getByRole('textbox', { name: 'Il tuo messaggio' }).waitFor();
});

test('for a language with no pack, it says so and sends the original', async () => {
  const { desk, ...shop } = await startShopWithDesk({ attributes, device: { locale: 'de-DE' } });
  const { page, shopper } = await shop.visit();
  await shopper.open();
  await shopper.say('Gdzie jest moja paczka?');
  await eventually(() => desk.received).toMatchObject([
    { text: 'Gdzie jest moja paczka?', untranslated: true, context: { languages: { customer: 'pl' } } },
  ]);
  await eventually(() => page.getByRole('status').innerText()).toContain('Brak tłumaczenia dla tego języka (polski)');
  expect(await page.locator('[part=status]').innerText()).toBe('Nieprzetłumaczone');
});

test('its words come in each language, the owner’s replace them, and right-to-left runs so', async () => {
  const words = {
    '*': { agent: 'Moos' },
    fr: { message: 'Écrivez ici', sned: 'x' },
    he: { message: 'ההודעה שלך', open: 'צ׳אט' },
  };
  const shop = await startShop({ attributes: `${attributes} customer-language="he"`, words });
  const { page, call } = await shop.visit();
  await page.getByRole('button', { name: 'צ׳אט' }).click();
  await call('send', 'iPhone לא עובד');
  const view = page.getByRole('region', { name: 'Moos' });
  const direction = (locator) => locator.evaluate((element) => getComputedStyle(element).direction);
  expect([await direction(view), await direction(view.locator('[part=original]'))]).toEqual(['rtl', 'rtl']);

  const labels = {
    ar: 'رسالتك',
    es: 'Su mensaje',
    fr: 'Écrivez ici',
    nl: 'Uw bericht',
    'pt-BR': 'Sua mensagem',
    '{{ x }}': 'Your message',
  };
  for (const [language, name] of Object.entries(labels)) {
    await call('setLanguage', language);
    await view.getByRole('textbox', { name }).waitFor();
    expect(await direction(view)).toBe(language === 'ar' ? 'rtl' : 'ltr');
  }
  expect(shop.written()).toContain('no phrase "sned"');
});
