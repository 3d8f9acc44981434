// The outbox and what the shopper is told, with a transport that the test itself plays.
import { describe, expect, test } from 'vitest';
import { eventually, storedNames } from './widget-driver.js';
import { startShopWithDesk } from './widget-own-transport.js';
import { SHARDS, startShop } from './widget-shop.js';

const UNREACHABLE = 'Der Shop ist gerade nicht erreichbar';
const [SENDING, SENT, FAILED] = ['Wird gesendet …', 'Gesendet', 'Noch nicht gesendet'];
const AN_HOUR = 3_600_000;

describe('the outbox', () => {
  test('a message shows as sending, failed and sent, and none overtakes it', async () => {
    const { desk, ...shop } = await startShopWithDesk();
    const { shopper } = await shop.visit();
    let answer;
    desk.onSend = () => new Promise((resolve) => (answer = resolve));
    await shopper.open();
    await shopper.say('eins');
    await shopper.say('zwei');
    await eventually(() => desk.calls('send').length).toBe(1);
    await eventually(shopper.deliveries).toEqual([SENDING, SENDING]);

    desk.onSend = () => undefined;
    answer(['unreachable', 'The desk is busy', AN_HOUR]);
    await eventually(shopper.deliveries).toEqual([FAILED, SENDING]);
    expect(await shopper.root.getByRole('status').innerText()).toContain(UNREACHABLE);
    expect(shop.console()).toContain('Sotto: The desk is busy');
    expect(desk.calls('send')).toHaveLength(1);

    await shopper.button('Erneut versuchen').click();
    await eventually(shopper.deliveries).toEqual([SENT, SENT]);
    expect(desk.texts()).toEqual(['eins', 'zwei']);
    expect(desk.calls('send')[1]).toEqual(desk.calls('send')[0]);
    expect(await shopper.root.getByRole('status').innerText()).toBe('');
  });

  test('it tries again by itself, and goes on past a message that is refused', async () => {
    const { desk, ...shop } = await startShopWithDesk();
    const { shopper } = await shop.visit();
    const failures = [
      ['unreachable', 'No route'],
      ['unreachable', 'No route'],
      ['refused', 'Too large'],
    ];
    desk.onSend = () => failures.shift();
    await shopper.open();
    await shopper.say('eins');
    await shopper.say('zwei');
    await eventually(shopper.deliveries).toEqual(['Der Shop konnte diese Nachricht nicht annehmen', SENT]);
    expect(shop.console().match(/No route/g)).toHaveLength(1);
    await shopper.button('Erneut versuchen').click();
    await eventually(desk.texts).toEqual(['zwei', 'eins']);
  });

  test('a slow model lets the original go out, marked, and every attempt sends the same', async () => {
    const { desk, ...shop } = await startShopWithDesk();
    const release = shop.hold(SHARDS);
    await shop.context.clock.install();
    const { page, shopper } = await shop.visit();
    desk.onSend = () => ['unreachable', 'No route', AN_HOUR];
    await shopper.open();
    await shopper.say('Die Jacke ist zu klein.');
    await eventually(shopper.statuses).toEqual(['Wird übersetzt …']);
    await page.clock.fastForward(11_000);
    await eventually(shopper.deliveries).toEqual([FAILED]);

    release();
    await eventually(shopper.statuses).toEqual([]);
    desk.onSend = () => undefined;
    await shopper.button('Erneut versuchen').click();
    await eventually(shopper.deliveries).toEqual(['Ohne Übersetzung gesendet']);
    expect(desk.received).toMatchObject([{ text: 'Die Jacke ist zu klein.', translation: null, untranslated: true }]);
  });

  test('a broken model lets it go out too, also where nothing can be stored', async () => {
    const { desk, ...shop } = await startShopWithDesk({ models: false });
    await shop.context.addInitScript(() => Object.defineProperty(window, 'indexedDB', { value: undefined }));
    await (await shop.visit()).call('send', 'Hallo');
    await eventually(() => desk.received).toMatchObject([{ text: 'Hallo', translation: null, untranslated: true }]);
  });

  test.each([true, false])('one tab sends at a time, and another takes over (HTTPS: %s)', async (secure) => {
    const { desk, ...shop } = await startShopWithDesk({ models: false });
    await shop.context.addInitScript((value) => {
      Object.defineProperty(window, 'isSecureContext', { value });
      if (!value) delete Navigator.prototype.locks;
    }, secure);
    const [first, second] = [await shop.visit(), await shop.visit()];
    desk.onSend = () => new Promise(() => undefined);
    await first.call('send', 'eins');
    await eventually(() => desk.calls('send').length).toBe(1);
    await second.shopper.open();
    await second.shopper.say('zwei');
    await eventually(async () => (await second.events()).length + (await first.events()).length).toBe(2);
    await eventually(second.shopper.statuses).toEqual(['Nicht übersetzt', 'Nicht übersetzt']);
    expect(desk.calls('send')).toHaveLength(1);

    desk.onSend = () => undefined;
    await first.page.close();
    await eventually(second.shopper.deliveries).toEqual(Array(2).fill('Ohne Übersetzung gesendet'));
    expect(desk.texts()).toEqual(['eins', 'zwei']);
  });
});

describe('the transport', () => {
  test('is not made before the chat is opened, and clearing ends it in every tab and forgets its tokens', async () => {
    const { desk, ...shop } = await startShopWithDesk({ models: false });
    const tabs = [await shop.visit(), await shop.visit()];
    const [{ page, shopper }] = tabs;
    await shopper.launcher.waitFor();
    expect([desk.calls('connect'), await storedNames(page)]).toEqual([[], []]);

    for (const tab of tabs) await tab.shopper.open();
    await shopper.say('Hallo');
    await eventually(desk.texts).toEqual(['Hallo']);
    await page.evaluate(() => window.host.state.set('token', 'secret'));
    const token = () => tabs[1].page.evaluate(() => window.host.state.get('token'));
    expect(await token()).toBe('secret');

    await shopper.clear();
    await eventually(() => desk.calls('close').length).toBe(2);
    expect(await token()).toBeUndefined();
    await eventually(() => page.evaluate(() => localStorage.length)).toBe(0);
  });

  test('hears when the shopper types, and when they have seen a reply', async () => {
    const { desk, ...shop } = await startShopWithDesk({ models: false });
    const { page, shopper, host } = await shop.visit();
    await shopper.open();
    await shopper.composer.pressSequentially('Ja');
    await shopper.composer.press('Enter');
    await eventually(() => desk.calls('typing').at(-1)).toBe(false);
    expect(desk.calls('typing').slice(0, 2)).toEqual([true, false]);

    await shopper.button('Chat schließen').click();
    for (const id of ['1', '2', '1']) await host('receive', { id, text: 'Hello', time: 0 });
    await page.getByRole('button', { name: 'Chat öffnen. Ungelesene Antworten: 2' }).waitFor();
    expect(desk.calls('seen')).toEqual([]);
    await shopper.open();
    await eventually(() => desk.calls('seen').length).toBe(1);
  });

  test('a lost connection gets a notice once it lasts, until it is back', async () => {
    const shop = await startShopWithDesk({ models: false });
    await shop.context.clock.pauseAt(Date.now() + 60_000);
    const { page, shopper, host } = await shop.visit();
    const notices = () => shopper.root.getByText(UNREACHABLE).count();
    await shopper.open();
    await eventually(() => shop.desk.calls('connect').length).toBe(1);
    await host('notify', { type: 'connection', error: { code: 'unreachable', message: 'The socket closed' } });
    expect(await notices()).toBe(0);
    await page.clock.fastForward(5_000);
    await eventually(notices).toBe(1);
    await host('notify', { type: 'connection', error: null });
    await eventually(notices).toBe(0);
  });

  test('its markup stays text, in a reply, a name and a file’s name', async () => {
    const markup = '<img src=x onerror="alert(1)"><script>alert(2)</script> [a](javascript:alert(3))';
    const { shopper, host } = await (await startShopWithDesk({ models: false })).visit();
    await shopper.open();
    const attachments = ['image', 'file'].map((kind) => ({ kind, url: 'javascript:alert(4)', name: markup }));
    await host('receive', { id: '1', text: markup, time: 0, name: markup, attachments });
    await eventually(shopper.bubbles).toEqual([markup]);
    expect(await shopper.messages.locator('bdi').allTextContents()).toEqual([markup, markup, markup]);
    expect(await shopper.messages.locator('img, script, a').count()).toBe(0);
  });

  test.each([
    [{ transport: 'missing' }, /Sotto: transport is "missing"/],
    [{ transport: 'own', 'bot-url': '/bot' }, /Sotto: .*one transport.*transport, bot-url/],
  ])('%o is named in the console, and the message waits', async (transport, complaint) => {
    const shop = await startShop({ transport });
    const { shopper } = await shop.visit();
    await shopper.open();
    await shopper.root.getByText(UNREACHABLE).waitFor();
    await shopper.say('Hallo');
    await eventually(shopper.deliveries).toEqual([FAILED]);
    expect(shop.console()).toMatch(complaint);
  });
});
