// The widget in a browser, with the stand-in for Chatwoot behind it.
import { beforeEach, expect, test } from 'vitest';
import { startChatwoot } from '../support/stand-in-chatwoot.js';
import { audit } from './widget-audit.js';
import { eventually } from './widget-driver.js';
import { startShop } from './widget-shop.js';

const PRODUCT = `<script type="application/ld+json">{ "@type": "Product", "name": "Regenjacke Niesel" }</script>`;
const MARKUP = '<img src=x onerror=alert(1)> [hier](javascript:alert(2)) **fett**';

let chatwoot, agent;
beforeEach(async () => {
  chatwoot = await startChatwoot();
  ({ agent } = chatwoot);
  return () => chatwoot.close();
});

const widthsOf = (images) => images.evaluateAll((all) => all.map(({ naturalWidth }) => naturalWidth));

test('a translated conversation, with photos, typing, a deleted reply and its end', async () => {
  const shop = await startShop({ models: 'tiny', transport: chatwoot.settings, head: PRODUCT });
  const { page, shopper, events } = await shop.visit('/?session=private');
  const photo = await page.screenshot({ clip: { x: 0, y: 0, width: 40, height: 30 } });
  expect(chatwoot.requests).toEqual([]);

  await shopper.open();
  const choosing = page.waitForEvent('filechooser');
  await shopper.button('Foto hinzufügen').click();
  await (
    await choosing
  ).setFiles([
    { name: '<b>Riss.png', mimeType: 'image/png', buffer: photo },
    { name: 'falsch.png', mimeType: 'image/png', buffer: photo },
    { name: 'brief.txt', mimeType: 'text/plain', buffer: photo },
  ]);
  expect(await shopper.root.getByRole('alert').innerText()).toContain('brief.txt ist kein Foto');
  await audit(page, 'photos');
  await shopper.button('falsch.png entfernen').click();
  await shopper.say('Die Jacke ist kaputt.');
  await eventually(shopper.deliveries).toEqual(['Gesendet']);
  const [{ translation }] = await events();
  expect(agent.received()).toEqual([expect.stringContaining(`${translation.text}\n\n> Die Jacke ist kaputt.`)]);
  expect([...chatwoot.desk.files.values()]).toEqual([{ name: '<b>Riss.png', type: 'image/png', bytes: photo }]);
  expect(chatwoot.desk.conversations[0].custom_attributes).toEqual({
    language: 'German (de)',
    product: 'Regenjacke Niesel',
    product_url: `${shop.server.url}/`,
  });

  await eventually(chatwoot.listening).toHaveLength(1);
  agent.typing(true);
  await shopper.root.getByRole('img', { name: 'Der Kundenservice schreibt' }).waitFor();
  const mistake = agent.reply('Wrong customer.');
  agent.reply('Here is your label.', { name: 'Desk', files: [{ name: 'label.png', type: 'image/png', bytes: photo }] });
  await eventually(() => shopper.texts('en')).toEqual([translation.text, 'Wrong customer.', 'Here is your label.']);
  expect(await shopper.part('typing').count()).toBe(0);
  agent.delete(mistake);
  agent.resolve();
  await shopper.part('resolved').waitFor();

  await page.reload();
  await shopper.part('resolved').waitFor();
  await eventually(() => widthsOf(shopper.messages.locator('img'))).toEqual([40, 40]);
  await eventually(() => shopper.part('deleted').count()).toBe(1);
  await eventually(() => shopper.texts('de')).toHaveLength(2);
  expect(await shopper.texts('en')).toEqual([translation.text, 'Here is your label.']);
  expect(await shopper.part('name').last().innerText()).toBe('Desk');
});

test('with nobody there, the shopper leaves an address, and finds the reply on the next visit', async () => {
  chatwoot.agents = {};
  chatwoot.inbox.working_hours_enabled = true;
  const shop = await startShop({ transport: chatwoot.settings });
  const first = await shop.visit();
  await first.shopper.open();
  await first.shopper.say(MARKUP);
  await first.shopper.root.getByText('Gerade ist niemand da.').waitFor();
  expect(await first.shopper.part('hours').innerText()).toMatch(/Mo – Fr\s+09:00 – 17:00\s+Zeitzone: UTC/);
  await first.shopper.root.getByRole('textbox', { name: 'E-Mail-Adresse' }).fill('kunde@mail.example');
  await first.shopper.button('Hinterlassen').click();
  await first.shopper.root.getByText('Wir antworten hier oder an kunde@mail.example.').waitFor();
  await eventually(agent.received).toEqual([`⚠ Not translated: German (de)\n\n${MARKUP}`, '✉ kunde@mail.example']);
  expect(chatwoot.desk.contacts[0].email).toBe('kunde@mail.example');
  await first.page.close();

  agent.reply('Good morning.');
  agent.reply('How can we help?');
  const { page, shopper } = await shop.visit('/help');
  await eventually(() => page.locator('[part=badge]').allInnerTexts()).toEqual(['2']);
  await shopper.open();
  expect(await shopper.bubbles()).toEqual([MARKUP, 'Good morning.', 'How can we help?']);
  await eventually(() => chatwoot.desk.conversations[0].contact_last_seen_at).toBeGreaterThan(0);
  await shopper.button('Chat schließen').click();
  expect(await page.locator('[part=badge]').count()).toBe(0);
});

test.each([
  ['chatwoot-inbox', () => 'mistyped'],
  ['chatwoot-url', () => `${chatwoot.url}/app`],
  ['chatwoot-url', () => ''],
])('a wrong %s is named in the console, and the message goes out once it is mended', async (name, value) => {
  const shop = await startShop({ transport: { ...chatwoot.settings, [name]: value() } });
  const { page, shopper } = await shop.visit();
  await shopper.open();
  await shopper.root.getByText('Der Shop ist gerade nicht erreichbar').waitFor();
  expect(shop.console()).toMatch(new RegExp(`Sotto: .*${name}`));
  await shopper.say('Hallo');
  await eventually(shopper.deliveries).toEqual(['Noch nicht gesendet']);

  await page
    .locator('sotto-chat')
    .evaluate((chat, pair) => chat.setAttribute(...pair), [name, chatwoot.settings[name]]);
  await eventually(agent.received).toEqual([expect.stringMatching(/Hallo$/)]);
  await eventually(() => shopper.root.getByText('nicht erreichbar').count()).toBe(0);
});
