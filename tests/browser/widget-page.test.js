// How the widget behaves towards the page that holds it and the person who uses it.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { DIST } from '../support/paths.js';
import { eventually, hasFocus, storedNames } from './widget-driver.js';
import { LANGUAGES, startShop } from './widget-shop.js';

test('before the chat is opened, a page loads under 5 kB and stores nothing, and the panel adds under 40 kB', async () => {
  const shop = await startShop({ head: '<link rel="icon" href="data:,">' });
  const { page, shopper } = await shop.visit();
  await shopper.launcher.waitFor();
  await page.waitForLoadState('networkidle');
  const isOfPage = (path) => /^\/sotto\/(sotto|chunk-\w+)\.js$/.test(path);
  const newPaths = () => shop.server.requests.splice(0).map(({ path }) => path);
  const weigh = (paths) =>
    paths
      .filter(isOfPage)
      .reduce((sum, path) => sum + gzipSync(readFileSync(join(DIST, 'web', basename(path)))).length, 0);
  const first = newPaths();
  expect(first.filter((path) => !isOfPage(path))).toEqual(['/']);
  expect(weigh(first)).toBeLessThan(5_000);
  expect(await storedNames(page)).toEqual([]);

  // All that runs on the page's thread counts: the panel, its words and the library.
  await shopper.open();
  await shopper.part('notice').waitFor();
  expect(weigh(newPaths())).toBeLessThan(40_000);
});

test('the script also offers the library', async () => {
  const { page } = await (await startShop({ models: true })).visit();
  const availability = await page.evaluate(
    "import('/sotto/sotto.js').then((m) => m.Translator.availability({ sourceLanguage: 'en', targetLanguage: 'de' }))",
  );
  expect(availability).toBe('downloadable');
});

test.each([
  { lang: 'de-AT', locale: 'en-US', attributes: 'shop-language="en"', language: 'de-AT', launcher: 'Chat öffnen' },
  { lang: 'en-GB', locale: 'de-DE', attributes: 'shop-language="en"', language: 'de-DE', launcher: 'Chat öffnen' },
  { lang: 'de', locale: 'de-DE', attributes: 'customer-language="ja"', language: 'ja', launcher: 'Open chat' },
])('page $lang, browser $locale and $attributes give $language', async ({ locale, language, launcher, ...options }) => {
  const { page, events } = await (await startShop({ ...options, device: { locale } })).visit();
  await page.getByRole('button', { name: launcher }).click();
  await page.getByRole('textbox').fill('Hallo');
  await page.keyboard.press('Enter');
  await eventually(events).toMatchObject([{ original: { language } }]);
});

test('`models` names the models folder', async () => {
  const shop = await startShop({ attributes: 'customer-language="de" models="/elsewhere"' });
  await (await shop.visit()).shopper.open();
  await eventually(shop.console).toMatch(/Sotto: .*\/elsewhere\/index\.json/);
});

test('it works by keyboard, and keeps its keys from the page', async () => {
  const { page, shopper } = await (await startShop()).visit();
  await page.keyboard.press('Tab');
  await page.evaluate(() => addEventListener('keydown', () => (window.heardKey = true)));
  await page.keyboard.press('Enter');
  await eventually(() => hasFocus(shopper.composer)).toBe(true);
  for (const key of ['Enter', 'a', 'Shift+Enter', 'b', 'Enter']) await page.keyboard.press(key);
  await eventually(shopper.bubbles).toEqual(['a\nb']);
  await page.keyboard.press('Escape');
  expect(await shopper.root.isVisible()).toBe(false);
  expect(await hasFocus(shopper.launcher)).toBe(true);
  expect(await page.evaluate(() => window.heardKey)).toBeUndefined();
});

test('the Enter that confirms an input method’s word does not send', async () => {
  const { page, shopper, call } = await (await startShop()).visit();
  await shopper.open();
  await shopper.composer.fill('にほん');
  await shopper.composer.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await shopper.composer.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  expect(await shopper.composer.inputValue()).toBe('にほん');
  await shopper.composer.dispatchEvent('keydown', { key: 'Enter', keyCode: 13 });
  await eventually(shopper.bubbles).toEqual(['にほん']);

  // A real composition goes on while a reply is rendered.
  const input = await page.context().newCDPSession(page);
  await input.send('Input.imeSetComposition', { text: 'ご', selectionStart: 1, selectionEnd: 1 });
  await call('receive', { text: 'Hello' });
  await input.send('Input.imeSetComposition', { text: 'ごは', selectionStart: 2, selectionEnd: 2 });
  await input.send('Input.insertText', { text: 'ご飯' });
  expect(await shopper.composer.inputValue()).toBe('ご飯');
});

test('an over-long message stays in the composer, with a notice', async () => {
  const { shopper } = await (await startShop()).visit();
  const longest = 'Wort '.repeat(4000);
  await shopper.open();
  await shopper.say(`${longest}!`);
  expect(await shopper.root.getByRole('alert').innerText()).toContain('20.000 Zeichen');
  expect(await shopper.composer.inputValue()).toBe(`${longest}!`);
  await shopper.say(longest);
  await eventually(shopper.bubbles).toEqual([longest]);
  expect(await shopper.root.getByRole('alert').count()).toBe(0);
});

test('a page’s CSS changes nothing but the documented properties and parts', async () => {
  const shop = await startShop({ device: { reducedMotion: 'reduce' } });
  const { page, shopper } = await shop.visit();
  await shopper.open();
  await shopper.say('Die Jacke ist zu klein.');
  await eventually(shopper.statuses).toEqual(['Nicht übersetzt']);
  const looks = () =>
    shopper.root.locator('[part]').evaluateAll((parts) =>
      parts.map((part) => {
        const { font, color, textTransform, direction } = getComputedStyle(part);
        return { font, color, textTransform, direction, box: part.getBoundingClientRect().toJSON() };
      }),
    );
  const before = await looks();
  await page.addStyleTag({
    content: `html { font-size: 62.5%; direction: rtl }
      body :empty { display: none !important; transform: scale(2) }
      div:empty, dialog, button, section { display: none !important } body { visibility: hidden; --text: red; --radius: 0 }
      * { color: red !important; font: 40px/3 serif !important; letter-spacing: 3px; text-transform: uppercase }`,
  });
  expect(await looks()).toEqual(before);

  await page.addStyleTag({ content: 'sotto-chat { --sotto-accent: teal } sotto-chat::part(bubble) { color: navy }' });
  const colours = await shopper.root.locator('[part=bubble]').evaluate((bubble) => {
    const { backgroundColor, color } = getComputedStyle(bubble);
    return [backgroundColor, color];
  });
  expect(colours).toEqual(['rgb(0, 128, 128)', 'rgb(0, 0, 128)']);
});

test('it follows the dark scheme, and on a phone is modal and fits above the keyboard', async () => {
  const viewport = { width: 390, height: 740 };
  const { page, shopper } = await (await startShop({ device: { viewport, colorScheme: 'dark' } })).visit();
  const isModal = () => shopper.root.evaluate((panel) => panel.matches(':modal'));
  await shopper.open();
  expect(await shopper.root.boundingBox()).toEqual({ x: 0, y: 0, ...viewport });
  expect(await isModal()).toBe(true);
  const view = shopper.root.getByRole('region');
  expect(await view.evaluate((element) => getComputedStyle(element).backgroundColor)).toBe('rgb(27, 30, 34)');

  // An on-screen keyboard leaves the page its size, and shrinks only the visual viewport.
  await page.evaluate(() => {
    Object.defineProperties(visualViewport, { height: { value: 160 }, offsetTop: { value: 60 } });
    visualViewport.dispatchEvent(new Event('resize'));
  });
  expect(await shopper.root.boundingBox()).toEqual({ x: 0, y: 60, width: 390, height: 160 });
  const box = await shopper.composer.boundingBox();
  expect(box.y + box.height).toBeLessThan(220);
  await page.setViewportSize({ width: 1000, height: 740 });
  await eventually(isModal).toBe(false);
});

test('it renders under Trusted Types, with a policy of its own name', async () => {
  const headers = { 'content-security-policy': "require-trusted-types-for 'script'; trusted-types sotto" };
  const { shopper } = await (await startShop({ headers })).visit();
  await shopper.open();
  await shopper.say('Hallo');
  await eventually(shopper.bubbles).toEqual(['Hallo']);
});

test('methods open and close it, and events tell the page', async () => {
  const { page, shopper, events, call } = await (await startShop()).visit();
  await page.locator('sotto-chat').evaluate((chat) => Promise.all([chat.open(), chat.close()]));
  expect(await shopper.root.isVisible()).toBe(false);
  await call('receive', { text: 'Hello' });
  await call('toggle');
  await call('toggle');
  await eventually(() => events(/unread/)).toHaveLength(2);
  expect(await events(/unread/)).toEqual([
    { type: 'sotto-unread', count: 1 },
    { type: 'sotto-unread', count: 0 },
  ]);
  expect(await events(/open|close/)).toEqual([{ type: 'sotto-open' }, { type: 'sotto-close' }]);
});

test('a greeting and quick replies are translated, and the shop gets its own words back', async () => {
  const attributes = `${LANGUAGES} greeting="Thank you for your order." quick-replies="Where is my parcel? | Thank you."`;
  const { shopper, events } = await (await startShop({ models: 'tiny', attributes })).visit();
  await shopper.open();
  await shopper.part('greeting').locator('[lang=de]').waitFor();
  const replies = shopper.root.locator('[part=quick-reply][lang=de]');
  await eventually(() => replies.count()).toBe(2);
  const text = await replies.first().innerText();
  await replies.first().click();
  await eventually(events).toMatchObject([{ original: { text }, translation: { text: 'Where is my parcel?' } }]);
  expect([text === 'Where is my parcel?', await replies.count()]).toEqual([false, 0]);
});
