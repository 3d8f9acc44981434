// The worker, the tab or the network dies in the middle of a download, a write to the history or a send.
import { expect, onTestFinished, test } from 'vitest';
import { readJson } from '../../support/folders.js';
import { DEMO_MODELS, TINY_MODELS } from '../../support/paths.js';
import { SERVICES } from '../../transports/services.js';
import { eventually } from '../widget-driver.js';
import { SHARDS, startShop } from '../widget-shop.js';
import { crash, installKiller } from './killer.js';
import { deck, LONG, range, report, SEED } from './runs.js';

/** More than a message takes from the composer to "Sent". */
const STEPS = 48;

async function startKillableShop(options) {
  const shop = await startShop(options);
  await shop.context.addInitScript(installKiller);
  return shop;
}

async function openTab(shop) {
  const tab = await shop.visit();
  await tab.shopper.open();
  return tab;
}

const hasStopped = ({ page }) => page.evaluate(() => window.stopped);
const stopAt = ({ page }, ...plan) => page.evaluate((args) => window.stopAt(...args), plan);
const history = async ({ call }) => (await call('export')).messages;

/** Runs in the page: the stored shards, and whether each is what its name says. */
async function storedShards() {
  const shards = {};
  for (const name of await caches.keys()) {
    for (const request of await (await caches.open(name)).keys()) {
      const [, path, start] = /(\/sotto\/.*\/(\w+)\.bin)$/.exec(request.url) ?? [];
      if (!path) continue;
      const hash = await crypto.subtle.digest('SHA-256', await (await caches.match(request)).arrayBuffer());
      shards[path] = new DataView(hash).getBigUint64(0) === BigInt(`0x${start}`);
    }
  }
  return shards;
}

const [MODELS, PACK] = LONG ? [DEMO_MODELS, 'starter'] : [TINY_MODELS, 'tiny-t5'];
const nextShard = deck(readJson(MODELS, PACK, 'manifest.json').shards, SEED);
const nextPercent = deck(range(101), SEED);
const DOWNLOADS = range(LONG ? 6 : 1).flatMap(() =>
  ['worker', 'tab', 'network'].map((victim) => [victim, nextPercent(), nextShard().file]),
);

test.each(DOWNLOADS)('the %s dies at %i percent of the shard %s', async (victim, percent, file) => {
  const shop = await startKillableShop({ models: LONG || 'tiny' });
  let stalled = false;
  const repair = shop.server.fault(new RegExp(file), ({ body }, response) => {
    response.writeHead(200).flushHeaders();
    response.write(body.subarray(0, (body.length * percent) / 100), () => (stalled = true));
  });
  let tab = await openTab(shop);
  await tab.call('send', 'Vielen Dank!');
  await eventually(() => stalled).toBe(true);
  const whole = await tab.page.evaluate(storedShards);
  shop.server.requests.length = 0;
  repair();
  if (victim === 'worker') await tab.page.evaluate(() => window.killWorkers());
  if (victim === 'tab') tab = await crash(tab.page).then(() => openTab(shop));
  if (victim === 'network') {
    await shop.context.setOffline(true);
    shop.server.dropConnections();
    await eventually(tab.shopper.statuses).toEqual(['Nicht übersetzt']);
    await shop.context.setOffline(false);
  }

  await eventually(() => history(tab)).toMatchObject([
    { original: { text: 'Vielen Dank!' }, translation: { text: expect.stringMatching(/thank/i) } },
  ]);
  const stored = Object.values(await tab.page.evaluate(storedShards));
  expect(stored).toEqual(readJson(MODELS, PACK, 'manifest.json').shards.map(() => true));
  expect(Object.values(whole)).not.toContain(false);
  expect(shop.server.requests.filter(({ path }) => SHARDS.test(path) && whole[path])).toEqual([]);
});

test('a stored model loads although the garbage collector runs in the middle of each read', async () => {
  const shop = await startShop({ models: true });
  const translated = async (tab, count) => {
    await tab.call('send', 'Vielen Dank!');
    await eventually(async () => (await history(tab)).filter(({ translation }) => translation).length).toBe(count);
    await tab.page.close();
  };
  await translated(await openTab(shop), 1);
  shop.server.requests.length = 0;
  shop.server.fault(/worker\.js$/, ({ body }) => ({ body: `setInterval(gc, 5);\n${body}` }));
  await translated(await openTab(shop), 2);
  expect(shop.server.requests.filter(({ path }) => SHARDS.test(path))).toEqual([]);
});

test.each(LONG ? ['freeze', 'abort'] : ['abort'])(
  'a page that reloads at any step after Enter (%s) has the message once, and is told of it once',
  async (how) => {
    const shop = await startKillableShop({ models: LONG && 'tiny' });
    // Starting the engine on each page would be most of the quick form's work.
    if (!LONG) shop.server.fault(/worker\.js$|\.wasm$/, () => ({ status: 404 }));
    const tab = await openTab(shop);
    const [written, told] = [[], []];
    const toldHere = async () => (await tab.events(/message/)).map(({ original }) => original.text);
    for (let step = 0, stopped = true; stopped; step++) {
      written.push(`Frage ${step}`);
      await stopAt(tab, step, how);
      await tab.shopper.say(written.at(-1));
      await eventually(async () => (await hasStopped(tab)) || (await toldHere()).includes(written.at(-1))).toBe(true);
      stopped = await hasStopped(tab);
      told.push(...(await toldHere()));
      await tab.page.reload();
      await tab.shopper.composer.waitFor();
      await eventually(async () => [...told, ...(await toldHere())]).toEqual(written);
    }
    expect(written.length).toBeGreaterThan(5);
    expect((await history(tab)).map(({ original }) => original.text)).toEqual(written);
    expect([...told, ...(await toldHere())]).toEqual(written);
    report(`${how}: ${written.length} steps`);
  },
);

test.each(SERVICES.filter(({ name, twoWay }) => (LONG ? twoWay : name === 'Chatwoot')))(
  '$name: whatever dies at any step of a message, what was stored arrives whole, once and in order',
  async ({ name, start }) => {
    const desk = await start();
    onTestFinished(desk.close);
    if ('chatwoot-timeout' in desk.settings) desk.settings['chatwoot-timeout'] = '1';
    const shop = await startKillableShop({ models: 'tiny', transport: desk.settings });
    let tab = await openTab(shop);
    const victims = {
      worker: {},
      reload: { how: 'abort', kill: () => tab.page.reload() },
      tab: { how: 'freeze', kill: async () => (tab = await crash(tab.page).then(() => openTab(shop))) },
      network: {
        async kill() {
          await shop.context.setOffline(true);
          desk.dropConnections();
          await shop.context.setOffline(false);
        },
      },
    };
    const nextVictim = deck(Object.keys(victims), SEED);
    const nextStep = deck(range(STEPS), SEED);
    const settled = async () => (await history(tab)).every(({ delivery }) => delivery === 'sent');
    const stored = [];
    let cutShort = 0;
    for (const round of range(LONG ? 100 : 4)) {
      const [text, victim] = [`Frage ${round}`, nextVictim()];
      const { how = victim, kill } = victims[victim];
      // A worker that is killed before its first sign is waited for, for half a minute.
      await tab.shopper.composer.waitFor();
      await tab.shopper.part('progress').waitFor({ state: 'detached' });
      await stopAt(tab, nextStep(), how);
      await tab.page.locator('sotto-chat').evaluate((chat, text) => {
        window.stored = false;
        chat.send(text).then(() => (window.stored = true));
      }, text);
      const arrived = () => desk.received().at(-1)?.endsWith(text) ?? false;
      await eventually(async () => (await hasStopped(tab)) || arrived()).toBe(true);
      cutShort += await hasStopped(tab);
      await stopAt(tab, Infinity);
      const promised = !victims[victim].how || (await tab.page.evaluate(() => window.stored));
      await kill?.();

      await eventually(settled).toBe(true);
      // A message whose `send` has not resolved may be stored or not.
      if (promised || (await history(tab)).length > stored.length) stored.push(text);
    }

    const messages = await history(tab);
    expect(messages.map(({ original }) => original.text)).toEqual(stored);
    await eventually(desk.received).toEqual(
      messages.map(({ original, translation }) =>
        expect.toSatisfy((text) => text.includes(translation.text) && text.endsWith(original.text)),
      ),
    );
    expect(cutShort).toBeGreaterThan(0);
    report(`${name}, seed ${SEED}: ${cutShort} kills in the middle, ${stored.length} messages stored`);
  },
);
