// No message is lost, doubled, reordered or changed, whatever happens to the model, the storage or the page.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { audit } from './widget-audit.js';
import { eventually } from './widget-driver.js';
import { SHARDS, startShop } from './widget-shop.js';

const THANKS = 'Vielen Dank für Ihre Hilfe!';
const QUESTION = 'Kann ich mit Kreditkarte bezahlen?';
const originals = (events) => events.map(({ original }) => original.text);

describe('with a model', () => {
  test('messages show during the download, and are finished in order after a reload', async () => {
    const shop = await startShop({ models: true });
    const release = shop.hold(SHARDS);
    const { page, shopper, events } = await shop.visit();
    await shopper.open();
    await shopper.say(QUESTION);
    await shopper.say(THANKS);
    await eventually(shopper.statuses).toEqual(['Wird übersetzt …', 'Wird übersetzt …']);
    await shopper.root.getByText(/^\d+ von [1-9]\d+ MB$/).waitFor();
    expect(await shopper.root.getByRole('progressbar', { name: 'Übersetzer wird geladen' }).count()).toBe(1);

    await shopper.button('Chat schließen').click();
    await page.reload();
    release();
    await eventually(async () => originals(await events())).toEqual([QUESTION, THANKS]);
    expect((await events())[0]).toMatchObject({
      type: 'sotto-message',
      original: { language: 'de' },
      translation: { text: expect.stringMatching(/credit card/i), language: 'en' },
    });
    await shopper.open();
    expect(await shopper.texts('en')).toEqual((await events()).map(({ translation }) => translation.text));
    await eventually(() => shopper.root.getByRole('progressbar').count()).toBe(0);
  });

  test('a slow model does not hold a message back, and its translation follows', async () => {
    const shop = await startShop({ models: true });
    const release = shop.hold(SHARDS);
    await shop.context.clock.install();
    const { page, shopper, events } = await shop.visit();
    await shopper.open();
    await shopper.say(QUESTION);
    await eventually(shopper.bubbles).toEqual([QUESTION]);
    await page.clock.fastForward(60_000);
    await eventually(events).toMatchObject([
      { type: 'sotto-message', original: { text: QUESTION }, translation: null },
    ]);

    release();
    const [{ id }] = await events();
    await eventually(events).toMatchObject([
      { id },
      { id, type: 'sotto-translation', translation: { text: expect.stringMatching(/credit card/i) } },
    ]);
  });

  test('a missing shard leaves messages marked, names the cause, and can be retried', async () => {
    const shop = await startShop({ models: true });
    const repair = shop.server.fault(SHARDS, () => ({ status: 404, body: '' }));
    const { shopper, events, call } = await shop.visit();
    await shopper.open();
    await shopper.say(QUESTION);
    await call('receive', { text: 'Thank you for your order.' });
    await eventually(shopper.statuses).toEqual(['Nicht übersetzt', 'Nicht übersetzt']);
    expect(await shopper.bubbles()).toEqual([QUESTION, 'Thank you for your order.']);
    expect(await events()).toMatchObject([{ type: 'sotto-message', translation: null }]);
    expect(await shopper.root.getByRole('status').innerText()).toContain('nicht verfügbar');
    expect(shop.console()).toMatch(/Sotto: .*\.bin/);

    repair();
    await shopper.messages.first().getByRole('button', { name: 'Erneut versuchen' }).click();
    await eventually(shopper.statuses).toEqual(['Nicht übersetzt']);
    expect((await events()).map(({ type }) => type)).toEqual(['sotto-message', 'sotto-translation']);
    expect(await shopper.root.getByRole('status').innerText()).toBe('');
    await shopper.button('Erneut versuchen').click();
    await eventually(shopper.bubbles).toEqual([QUESTION, expect.stringContaining('Bestellung')]);
  });

  test('a message that is cleared while it waits does not come back', async () => {
    const shop = await startShop({ models: true });
    const release = shop.hold(SHARDS);
    const { shopper } = await shop.visit();
    await shopper.open();
    await shopper.say(QUESTION);
    await shopper.clear();
    await eventually(shopper.bubbles).toEqual([]);
    release();
    await shopper.say(THANKS);
    await eventually(() => shopper.texts('en')).toEqual([expect.stringMatching(/thank/i)]);
    expect(await shopper.bubbles()).toEqual([THANKS]);
  });

  test('a shopper who shares the shop’s language needs no download, and reads each message once', async () => {
    const shop = await startShop({ models: true, attributes: 'shop-language="de" customer-language="de-AT"' });
    const { shopper, events } = await shop.visit();
    await shopper.open();
    await shopper.say(THANKS);
    await eventually(events).toMatchObject([{ translation: { text: THANKS, language: 'de' } }]);
    expect(await shopper.texts('de-AT')).toEqual([THANKS]);
    expect(await shopper.part('translation').count()).toBe(0);
    expect(shop.server.requests.filter(({ path }) => SHARDS.test(path))).toEqual([]);
  });

  test('it translates under a strict content security policy', async () => {
    const policy = ["default-src 'none'", "script-src 'self' 'wasm-unsafe-eval'", "connect-src 'self'"];
    const shop = await startShop({ models: true, headers: { 'content-security-policy': policy.join('; ') } });
    const { shopper } = await shop.visit();
    await shopper.open();
    await shopper.say(QUESTION);
    await eventually(() => shopper.texts('en')).toEqual([expect.stringMatching(/credit card/i)]);
    expect(shop.console()).not.toMatch(/Content Security Policy/i);
  });
});

describe('without a model', () => {
  test('any text is shown, stored and handed over exactly as it was written', async () => {
    const texts = [
      '<img src=x onerror=alert(1)> &amp; ${x}',
      '  zwei\n\nZeilen  ',
      'שלום 👩‍👩‍👧 \0 \ud800',
      ...fc.sample(fc.string({ unit: 'binary', minLength: 1 }), { seed: 1, numRuns: 12 }),
    ];
    const { page, shopper, events } = await (await startShop()).visit();
    await shopper.open();
    await page.locator('sotto-chat').evaluate((chat, all) => Promise.all(all.map((text) => chat.send(text))), texts);
    await eventually(async () => originals(await events())).toEqual(texts);
    await page.reload();
    await eventually(shopper.bubbles).toEqual(texts);
    expect(await shopper.root.locator('img').count()).toBe(0);
    expect(await events()).toEqual([]);
  });

  test('two tabs show one conversation, and each message is handed over once', async () => {
    const shop = await startShop();
    const tabs = [await shop.visit(), await shop.visit()];
    for (const { shopper } of tabs) await shopper.open();
    const written = ['a', 'b'].map((tab) => Array.from({ length: 6 }, (_, n) => `${tab}${n}`));
    await Promise.all(
      tabs.map(async ({ call }, index) => {
        for (const text of written[index]) await call('send', text);
        await call('receive', { id: 'reply', text: 'Hello' });
      }),
    );
    for (const { shopper } of tabs) await eventually(shopper.statuses).toEqual(Array(13).fill('Nicht übersetzt'));

    const shown = await tabs[0].shopper.bubbles();
    expect(await tabs[1].shopper.bubbles()).toEqual(shown);
    for (const texts of written) expect(shown.filter((text) => texts.includes(text))).toEqual(texts);
    const handedOver = originals([...(await tabs[0].events()), ...(await tabs[1].events())]);
    expect(handedOver.sort()).toEqual(written.flat());

    await tabs[0].shopper.clear();
    await eventually(tabs[1].shopper.bubbles).toEqual([]);
  });

  test('a long history opens at its end and pages backwards', async () => {
    const texts = Array.from({ length: 101 }, (_, n) => `Nachricht ${n}`);
    const shop = await startShop();
    shop.hold(/index\.json$/);
    const { page, shopper } = await shop.visit();
    await page.locator('sotto-chat').evaluate((chat, all) => Promise.all(all.map((text) => chat.send(text))), texts);
    await page.reload();
    await shopper.open();
    expect(await shopper.bubbles()).toEqual(texts.slice(-50));
    const [last, panel] = [await shopper.messages.last().boundingBox(), await shopper.root.boundingBox()];
    expect(last.y + last.height).toBeLessThan(panel.y + panel.height);

    const earlier = shopper.button('Frühere Nachrichten anzeigen');
    await earlier.click();
    await eventually(shopper.bubbles).toEqual(texts.slice(-100));
    await earlier.click();
    await eventually(shopper.bubbles).toEqual(texts);
    expect(await earlier.count()).toBe(0);
  });

  test('an element that replaces another takes over its unfinished message', async () => {
    const shop = await startShop();
    const release = shop.hold(/index\.json$/);
    const { page, shopper, events } = await shop.visit();
    await shopper.open();
    await shopper.say(QUESTION);
    await page.locator('sotto-chat').evaluate((chat) => chat.replaceWith(chat.cloneNode()));
    await eventually(shopper.bubbles).toEqual([QUESTION]);
    release();
    await eventually(async () => originals(await events())).toEqual([QUESTION]);
  });

  test('two installs on one origin keep separate histories', async () => {
    const shop = await startShop();
    await (await shop.visit()).call('send', QUESTION);
    const other = await shop.visit('/other-shop');
    await other.shopper.open();
    await other.shopper.say(THANKS);
    await eventually(other.shopper.bubbles).toEqual([THANKS]);
  });

  test('the methods refuse bad input, and store nothing of it', async () => {
    const { shopper, call } = await (await startShop()).visit();
    await expect(call('receive', { text: 42 })).rejects.toThrow('text must be a string');
    await expect(call('receive', { text: 'Hi', id: 7 })).rejects.toThrow('id must be a string');
    await expect(call('send', 'x'.repeat(20_001))).rejects.toThrow('the limit is 20000');
    await shopper.open();
    expect(await shopper.bubbles()).toEqual([]);
  });
});

describe('when storage fails', () => {
  const UNSAVED = 'kann den Chat nicht speichern';

  test('a browser that refuses it keeps the chat in memory, and says so', async () => {
    const shop = await startShop();
    await shop.context.addInitScript(() => {
      const get = () => {
        throw new DOMException('Access is denied', 'SecurityError');
      };
      for (const name of ['indexedDB', 'sessionStorage']) Object.defineProperty(window, name, { get });
    });
    const { page, shopper, events } = await shop.visit();
    await shopper.open();
    await shopper.root.getByText(UNSAVED).waitFor();
    await shopper.say(QUESTION);
    await shopper.say(THANKS);
    await eventually(async () => originals(await events())).toEqual([QUESTION, THANKS]);
    expect(await shopper.bubbles()).toEqual([QUESTION, THANKS]);
    expect(shop.console()).toContain('Access is denied');
    await audit(page, 'no model and no storage');
    await shopper.clear();
    await eventually(shopper.bubbles).toEqual([]);
  });

  test('a disk that fills up loses nothing on screen, and clearing still reaches it', async () => {
    const { page, shopper } = await (await startShop()).visit();
    await shopper.open();
    await shopper.say(QUESTION);
    await eventually(shopper.statuses).toEqual(['Nicht übersetzt']);
    await page.evaluate(() => {
      IDBObjectStore.prototype.add = () => {
        throw new DOMException('The disk is full', 'QuotaExceededError');
      };
    });
    await shopper.say(THANKS);
    await shopper.root.getByText(UNSAVED).waitFor();
    await eventually(shopper.bubbles).toEqual([QUESTION, THANKS]);

    await shopper.clear();
    await shopper.button('Abbrechen').waitFor({ state: 'detached' });
    await page.reload();
    await shopper.composer.waitFor();
    expect(await shopper.bubbles()).toEqual([]);
  });

  test('a history in a newer format is left untouched', async () => {
    const { page, shopper } = await (await startShop()).visit();
    const storesOfVersion2 = () =>
      page.evaluate(async () => {
        const request = indexedDB.open('sotto:/sotto/', 2);
        request.onupgradeneeded = () => request.result.createObjectStore('future');
        await new Promise((resolve) => (request.onsuccess = resolve));
        return [...request.result.objectStoreNames];
      });
    await storesOfVersion2();
    await page.evaluate(() => localStorage.setItem('sotto:/sotto/ expiry', '1'));
    await shopper.open();
    await shopper.say(QUESTION);
    await shopper.root.getByText(UNSAVED).waitFor();
    await eventually(shopper.bubbles).toEqual([QUESTION]);
    expect(await storesOfVersion2()).toEqual(['future']);
    expect(await page.evaluate(() => ({ ...localStorage }))).toEqual({ 'sotto:/sotto/ expiry': '1' });
  });
});
