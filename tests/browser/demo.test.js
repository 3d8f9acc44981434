// The demo as `make demo` builds and serves it, with the real command and the real models.
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/chromium.js';
import { DEMO_MODELS } from '../support/paths.js';
import { sotto, startSotto } from '../support/sotto-command.js';
import { agentOf, eventually, shopperOf, storedNames } from './widget-driver.js';

let folder, server, origin, browser;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'sotto-demo-'));
  // The shop is a folder inside what is served, as on a host that many projects share.
  await sotto(['init', join(folder, 'shop'), '--demo', '--models', DEMO_MODELS]);
  server = startSotto(['serve', folder, '--port', '0']).child;
  [origin] = String(await once(server.stdout, 'data')).match(/http:\/\/[\w.]+:\d+/);
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  server?.kill();
  await rm(folder, { recursive: true });
});

async function visitShop() {
  const context = await browser.newContext();
  onTestFinished(() => context.close());
  // These include the requests of workers.
  const requests = [];
  const errors = [];
  context.on('request', (request) => requests.push(request.url()));
  context.on('weberror', (event) => errors.push(event.error().message));
  context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  const page = await context.newPage();
  await page.goto(`${origin}/shop/`);
  const shards = () => requests.filter((url) => url.endsWith('.bin'));
  return { page, requests, shards, errors, shopper: shopperOf(page), agent: agentOf(page) };
}

test('a shopper and an agent talk in German and English, on one origin, across reloads and pages', async () => {
  const { page, requests, shards, errors, shopper, agent } = await visitShop();
  await agent.composer.waitFor();
  expect(shards()).toEqual([]);
  expect(await storedNames(page)).toEqual([]);

  await shopper.open();
  await shopper.say('Kann ich mit Kreditkarte bezahlen?');
  await eventually(agent.bubbles).toEqual([expect.stringMatching(/pay .*credit card/i)]);
  await agent.say('Yes, we accept credit cards.');
  await eventually(shopper.bubbles).toEqual([
    'Kann ich mit Kreditkarte bezahlen?',
    expect.stringMatching(/^Ja, .*Kreditkarten/),
  ]);
  const [german, english] = [await shopper.bubbles(), await agent.bubbles()];
  for (const side of [shopper, agent]) {
    expect([await side.texts('de'), await side.texts('en')]).toEqual([german, english]);
  }
  // Only the worker fetches shards, so seeing them shows that its requests are seen.
  const downloaded = shards();
  expect(downloaded.length).toBeGreaterThan(10);

  await page.reload();
  await eventually(shopper.bubbles).toEqual(german);
  await eventually(agent.bubbles).toEqual(english);

  await page.getByRole('navigation').getByRole('link', { name: 'Rucksack' }).click();
  await page.getByRole('heading', { level: 1, name: 'Rucksack Tagwerk' }).waitFor();
  await shopper.say('Vielen Dank für Ihre Hilfe!');
  await eventually(agent.bubbles).toEqual([...english, expect.stringMatching(/thank/i)]);
  expect(shards()).toEqual(downloaded);

  await shopper.clear();
  await eventually(agent.bubbles).toEqual([]);
  await page.reload();
  await shopper.root.getByText('Wie können wir helfen?').waitFor();
  expect(await shopper.bubbles()).toEqual([]);

  expect(requests.filter((url) => !url.startsWith(`${origin}/shop/`))).toEqual([]);
  expect(errors).toEqual([]);
});

test('each suggested sentence comes through with its meaning', async () => {
  const { page, shopper, agent } = await visitShop();
  const tryAll = async (name) => {
    for (const button of await page.getByRole('group', { name }).getByRole('button').all()) await button.click();
  };
  const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));
  await agent.composer.waitFor();
  await page.getByText('Sentences to try').click();
  await tryAll('Try as the shopper');
  await eventually(agent.bubbles).toEqual(matching(/pay .*credit card/i, /how long/i, /thank/i));
  await tryAll('Try as the agent');
  await eventually(async () => (await shopper.bubbles()).slice(3)).toEqual(
    matching(/Kreditkarten/, /Lieferung .*zwei Tage/),
  );
});

test('the scripted conversation shows what context changes, and the switch turns that off', async () => {
  const { page, errors, shopper } = await visitShop();
  const why = page.getByRole('region', { name: 'Why this translation?' });
  await page.getByRole('button', { name: 'Play a conversation' }).click();
  await eventually(() => why.getByRole('group').count()).toBe(6);
  const entry = why.getByRole('group').nth(1);
  await eventually(() => entry.locator('summary').innerText()).toMatch(
    /With context\s+Du kannst sie .*Without\s+Sie können /s,
  );
  expect((await shopper.bubbles())[1]).toMatch(/^Du kannst sie /);
  await entry.locator('summary').click();
  expect(await entry.getByRole('table').innerText()).toMatch(/score\s+model.*Du kannst sie .*chosen/s);

  await page.getByRole('switch', { name: 'Context' }).uncheck();
  await agentOf(page).say('You can return it.');
  await eventually(async () => (await shopper.bubbles())[6]).toMatch(/^Sie können /);
  expect(errors).toEqual([]);
});

test('each product page describes its product in JSON-LD', async () => {
  const { page, errors } = await visitShop();
  const links = await page
    .getByRole('main')
    .getByRole('link')
    .evaluateAll((all) => all.map(({ href }) => href));
  expect(links).toHaveLength(3);
  for (const link of links) {
    await page.goto(link);
    const product = JSON.parse(await page.locator('script[type="application/ld+json"]').textContent());
    expect(product).toMatchObject({ '@type': 'Product', name: await page.locator('h1').innerText() });
  }
  expect(errors).toEqual([]);
});
