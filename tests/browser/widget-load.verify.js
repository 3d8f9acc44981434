// What the widget costs the page that holds it. These are timings, so they are not part of `make test`.
import { expect, test } from 'vitest';
import { eventually } from './widget-driver.js';
import { startShop } from './widget-shop.js';
import { historyOf, restore } from './widget-stored.js';

const LONG_TASK = 50;
const ROUNDS = 9;

/** The most processor time that a task of the page's thread takes during `action`, in milliseconds. */
async function longestTask(page, action) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ['toplevel'] });
  await action();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const threads = traceEvents.filter(({ args }) => args?.name === 'CrRendererMain');
  const tasks = traceEvents.filter(
    (one) => one.tdur && threads.some(({ pid, tid }) => pid === one.pid && tid === one.tid),
  );
  expect(tasks).not.toHaveLength(0);
  return tasks.reduce((most, { tdur }) => Math.max(most, tdur / 1000), 0);
}

test('loading, opening and translating cause no long task', async () => {
  const shop = await startShop({ models: true, head: '<h1>Shop</h1>' });
  const release = shop.hold(/sotto\.js$/);
  const page = await shop.context.newPage();
  await page.goto(shop.server.url, { waitUntil: 'commit' });
  await page.getByRole('heading').waitFor();
  // The driver's own searches would count as the page's tasks.
  const until = (selector, count = 1) =>
    eventually(() =>
      page.evaluate((one) => document.querySelector('sotto-chat').shadowRoot?.querySelectorAll(one).length, selector),
    ).toBe(count);
  const call = (method, value) =>
    page.evaluate(([name, one]) => document.querySelector('sotto-chat')[name](one), [method, value]);

  const longest = {
    launcher: await longestTask(page, async () => {
      release();
      await until('[part=launcher]');
    }),
    opening: await longestTask(page, () => call('open')),
    translating: await longestTask(page, async () => {
      for (let round = 0; round < 10; round++) {
        await call('send', 'Die Jacke ist zu klein. Kann ich sie umtauschen?');
        await call('receive', { text: 'You can return it. '.repeat(round ? 2 : 200) });
      }
      await until('[part=translation]', 20);
    }),
  };
  console.log('Longest task, ms:', longest);
  for (const [phase, time] of Object.entries(longest)) expect(time, phase).toBeLessThan(LONG_TASK);
});

test('the launcher shifts nothing', async () => {
  const shop = await startShop();
  shop.server.fault(/^\/$/, ({ body }) => ({ body: `${body}<h1>Shop</h1>` }));
  const release = shop.hold(/sotto\.js$/);
  const page = await shop.context.newPage();
  await page.goto(shop.server.url, { waitUntil: 'commit' });
  const place = () => page.getByRole('heading').boundingBox();
  const before = await place();
  release();
  await page.getByRole('button').waitFor();
  expect(await place()).toEqual(before);
});

test('a history of 5,000 messages opens within twice the time of one of 50', async () => {
  const sides = [];
  for (const count of [50, 5000]) {
    const shop = await startShop();
    shop.hold(/worker\.js|\.wasm$/);
    const { page } = await shop.visit();
    await page.evaluate(restore, historyOf(count));
    sides.push({ page, times: [] });
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const { page, times } of sides) {
      await page.evaluate(() => sessionStorage.clear());
      await page.reload();
      const [time, shown] = await page.evaluate(async () => {
        const chat = document.querySelector('sotto-chat');
        const start = performance.now();
        await chat.open();
        return [performance.now() - start, chat.shadowRoot.querySelectorAll('article').length];
      });
      expect(shown).toBe(50);
      times.push(time);
    }
  }
  const [short, long] = sides.map(({ times }) => times.sort((one, other) => one - other)[(ROUNDS - 1) / 2]);
  console.log('Median time to open, ms:', { short, long });
  expect(long / short).toBeLessThan(2);
});
