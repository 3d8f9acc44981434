// What is kept on the device, for how long, and how the shopper gets it out or away.
import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { eventually, storedNames } from './widget-driver.js';
import { startShopWithDesk } from './widget-own-transport.js';
import { LANGUAGES, startShop } from './widget-shop.js';
import { countRecords, FORMAT_1, restore } from './widget-stored.js';

const DAY = 86_400_000;

test('a history of format 1 opens whole however old it is, and its export has no secret', async () => {
  const stored = FORMAT_1.stores.messages.records.map(({ value }) => value);
  const shop = await startShop({ device: { timezoneId: 'UTC' } });
  await shop.context.clock.setFixedTime(stored[0].time + 400 * DAY);
  const { page, shopper } = await shop.visit();
  await page.evaluate(restore, FORMAT_1);
  await shopper.open();
  const written = stored.filter(({ text }) => text);
  expect(await shopper.texts('de')).toEqual(
    written.map((one) => (one.sender === 'agent' ? one.translation : one.text)),
  );
  expect(await shopper.texts('en')).toEqual(
    written.map((one) => (one.sender === 'agent' ? one.text : one.translation)),
  );
  expect(await shopper.root.getByRole('log').innerText()).toMatch(
    /^4\. Januar 2027\s.*17:57.*kunde@mail\.example.*gelöscht.*label\.pdf.*Noch nicht gesendet/s,
  );
  await eventually(() => shopper.root.getByAltText('riss.png').evaluate((image) => image.naturalWidth)).toBe(4);

  await shopper.openMenu();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    shopper.button('Verlauf herunterladen').click(),
  ]);
  const file = await readFile(await download.path(), 'utf8');
  const { messages } = JSON.parse(file);
  expect(messages.map(({ original }) => original.text)).toEqual(stored.map(({ text }) => text));
  expect(messages[0].photos).toEqual([
    { name: 'riss.png', data: `data:image/png;base64,${stored[0].photos[0].base64}` },
  ]);
  expect(file).not.toMatch(new RegExp(`desk\\.shop|${FORMAT_1.stores.notes.records[0].value}`));
});

test('any page deletes a history whose time is up, but not before its last message has gone out', async () => {
  const { desk, ...shop } = await startShopWithDesk({ models: false, attributes: `${LANGUAGES} history-days="2"` });
  const visitOn = async (day) => {
    for (const page of shop.context.pages()) await page.close();
    await shop.context.clock.setFixedTime(Date.now() + day * DAY);
    return shop.visit();
  };
  desk.onSend = () => ['unreachable', 'No route', DAY];
  const first = await visitOn(0);
  await first.call('send', 'Hallo');
  await eventually(() => desk.calls('send').length).toBe(1);

  desk.onSend = () => undefined;
  const second = await visitOn(3);
  await second.shopper.open();
  await eventually(second.shopper.deliveries).toEqual(['Ohne Übersetzung gesendet']);
  expect((await (await visitOn(4)).call('export')).messages).toHaveLength(1);

  await eventually(() => desk.calls('connect').length).toBeGreaterThan(3);
  const { page } = await visitOn(6);
  await eventually(() => page.evaluate(() => localStorage.length)).toBe(0);
  expect(await page.evaluate(countRecords)).toEqual([0, 0]);
});

test('with storage="none", a whole conversation leaves nothing behind', async () => {
  const { desk, ...shop } = await startShopWithDesk({ attributes: `${LANGUAGES} storage="none"` });
  const { page, shopper, host } = await shop.visit();
  await shopper.open();
  await shopper.say('Die Jacke ist zu klein.');
  await eventually(() => desk.received).toMatchObject([{ translation: expect.any(String) }]);
  await host('receive', { id: '1', text: 'Thank you.', time: 0 });
  await shopper.composer.fill('Und');
  await shopper.openMenu();
  expect(await shopper.part('menu').innerText()).toContain('wird nicht gespeichert');
  expect(await storedNames(page)).toEqual([]);
});

test('a draft survives a change of page, is hidden from recorders, and goes with the history', async () => {
  const shop = await startShop();
  const { page, shopper, call } = await shop.visit();
  await page.evaluate(() => addEventListener('input', () => (window.heardInput = true)));
  await shopper.open();
  await shopper.composer.fill('Meine\nFrage');
  expect(await page.evaluate(() => window.heardInput)).toBeUndefined();
  expect(await page.locator('.rr-block.fs-exclude[data-hj-suppress][translate=no] textarea').count()).toBe(1);
  await page.goto(`${shop.server.url}/help`);
  expect(await shopper.composer.inputValue()).toBe('Meine\nFrage');
  await call('clear');
  expect([await shopper.composer.inputValue(), await page.evaluate(() => JSON.stringify(sessionStorage))]).toEqual([
    '',
    expect.not.stringContaining('Frage'),
  ]);
});
