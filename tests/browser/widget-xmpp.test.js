// The widget in a browser, a real Prosody, and an agent whose client is built on another library.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startProsody } from '../support/prosody.js';
import { eventually } from './widget-driver.js';
import { startShop } from './widget-shop.js';

let prosody;
beforeAll(async () => (prosody = await startProsody()));
afterAll(() => prosody.close());

test('a translated conversation survives a change of page, and a closed one', async () => {
  const { agent } = prosody;
  const shop = await startShop({ models: true, transport: prosody.settings });
  const { page, shopper } = await shop.visit();
  await shopper.open();
  await shopper.say('Kann ich mit Kreditkarte bezahlen?');
  await eventually(agent.received).toEqual([expect.stringMatching(/credit card.*\n\n> Kann ich mit Kreditkarte/i)]);
  await agent.typing(true);
  await shopper.part('typing').waitFor();
  await agent.reply('Yes, we accept credit cards.');
  const conversation = ['Kann ich mit Kreditkarte bezahlen?', expect.stringMatching(/^Ja, .*Kreditkarten/)];
  await eventually(shopper.bubbles).toEqual(conversation);

  await page.goto(`${shop.server.url}/help`);
  await agent.reply('Delivery takes two days.');
  conversation.push(expect.stringMatching(/Lieferung/));
  await eventually(shopper.bubbles).toEqual(conversation);
  await shopper.say('Vielen Dank für Ihre Hilfe!');
  await eventually(agent.received).toEqual([expect.any(String), expect.stringMatching(/^thank/i)]);
  await eventually(shopper.deliveries).toEqual(['Gesendet', 'Gesendet']);
  await page.close();

  await agent.reply('Thank you for your order.');
  const next = await shop.visit();
  await eventually(() => next.page.locator('[part=badge]').allInnerTexts()).toEqual(['1']);
  await next.shopper.open();
  conversation.push('Vielen Dank für Ihre Hilfe!', expect.stringMatching(/Bestellung/));
  await eventually(next.shopper.bubbles).toEqual(conversation);
  expect([agent.received().length, prosody.accounts()]).toEqual([2, 1]);
  expect(prosody.secrets().filter((secret) => shop.console().includes(secret))).toEqual([]);
});

test('a wrong xmpp-domain is named in the console, and the shopper is told', async () => {
  const shop = await startShop({ transport: { ...prosody.settings, 'xmpp-domain': 'mistyped.test' } });
  const { shopper } = await shop.visit();
  await shopper.open();
  await shopper.say('Hallo');
  await eventually(shopper.deliveries).toEqual(['Noch nicht gesendet']);
  await shopper.root.getByText('Der Shop ist gerade nicht erreichbar').waitFor();
  expect(shop.written()).toMatch(/Sotto: .*xmpp-domain/);
});
