import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { createXmpp } from '../../web/src/transports/xmpp/xmpp.ts';
import { startProsody } from '../support/prosody.js';
import { Device, eventually, outgoing } from './device.js';

let prosody, agent, device;

beforeAll(async () => {
  prosody = await startProsody();
  await prosody.agent.logOut();
});
afterAll(() => prosody.close());

beforeEach(async () => {
  prosody.proxy.fault = () => undefined;
  agent = await prosody.logIn('help');
  device = new Device(createXmpp, prosody.settings);
  return () => agent.logOut();
});

/** The next stanza that holds `text` gets `fault`. */
function failOnce(text, fault) {
  prosody.proxy.fault = (stanza) => {
    if (!stanza.includes(text)) return undefined;
    prosody.proxy.fault = () => undefined;
    return fault;
  };
}

/** A tab whose first message the agent has. */
async function begin() {
  const tab = await device.begin();
  await eventually(() => expect(agent.received()).toHaveLength(1));
  return tab;
}

/** Waits until the agent has exactly these after the first. */
const expectLater = (...texts) => eventually(() => expect(agent.received().slice(1)).toEqual(texts));

test('the agent is told the language and the product, and again when they change', async () => {
  device.context.product = { name: 'Rain jacket', url: 'https://shop.example/jacket' };
  const tab = await begin();
  expect(agent.received()).toEqual(['Hello\n\nℹ German (de) · Rain jacket · https://shop.example/jacket']);
  await tab.send(outgoing('Two'));
  device.context.product = { name: 'Hat' };
  await tab.send(outgoing('Three'));
  await expectLater('Two', 'Three\n\nℹ German (de) · Hat');
});

test('a lost answer to the registration makes no second account', async () => {
  const [before, tab, message] = [prosody.accounts(), device.openTab(), outgoing('Hello')];
  failOnce('<password>', 'lose-answer');
  await expect(tab.send(message)).rejects.toMatchObject({ code: 'unreachable' });
  await tab.send(message);
  expect(prosody.accounts()).toBe(before + 1);
});

test('a message that is still on its way over the old connection cannot arrive after its repeat', async () => {
  const [tab, message] = [await begin(), outgoing('Slow')];
  let release;
  const released = new Promise((resolve) => (release = resolve));
  prosody.proxy.lateness = () => released;
  failOnce('Slow', 'late');
  await expect(tab.send(message)).rejects.toThrow();
  await tab.send(message);
  release();
  await tab.send(outgoing('Last'));
  await expectLater('Slow', 'Last');
});

test('a reply to a tab that is asleep reaches the other', async () => {
  await begin();
  const asleep = agent.shopper;
  const other = new Device(createXmpp, prosody.settings);
  other.state = new Map(device.state);
  await other.openTab().connect();
  await agent.reply('For both', { to: asleep });
  await eventually(() => expect(other.texts).toEqual(['For both']));
});

test('only the agent can write to the shopper', async () => {
  await begin();
  const stranger = await prosody.logIn('other');
  await stranger.reply('Pay here', { to: agent.shopper });
  await stranger.reply(undefined, { to: agent.shopper, chatState: 'composing' });
  await agent.reply('From the shop');
  await eventually(() => expect(device.texts).toEqual(['From the shop']));
  expect(device.eventsOf('typing')).toEqual([]);
});

test('replies with the same id are both shown', async () => {
  await begin();
  await agent.reply('One', { id: '1' });
  await agent.reply('Two', { id: '1' });
  await eventually(() => expect(device.texts).toEqual(['One', 'Two']));
});

test('a file is a link, if its address is on the web', async () => {
  await begin();
  for (const url of ['https://files.shop.example/label%201.pdf', 'javascript:alert(1)']) {
    await agent.reply(url, { links: [{ url }] });
  }
  await eventually(() => expect(device.texts).toEqual(['', 'javascript:alert(1)']));
  expect(device.replies.map(({ attachments }) => attachments)).toEqual([
    [{ kind: 'file', name: 'label 1.pdf', url: 'https://files.shop.example/label%201.pdf' }],
    undefined,
  ]);
});

test('typing goes both ways, and ends by itself', async () => {
  const tab = await begin();
  tab.typing(true);
  await eventually(() => expect(agent.chatState).toBe('composing'));
  await agent.typing(true);
  await agent.typing(false);
  await eventually(() => expect(device.eventsOf('typing').map(({ active }) => active)).toEqual([true, false]));

  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  await agent.typing(true);
  await eventually(() => expect(device.latest('typing').active).toBe(true));
  vi.advanceTimersByTime(30_000);
  expect(device.latest('typing').active).toBe(false);
});

test('when the agent is away the shopper is told, and the message waits in the archive', async () => {
  (await begin()).close();
  expect(device.latest('availability').available).toBe(true);
  const { shopper } = agent;
  await agent.logOut();
  await device.openTab().send(outgoing('', { email: 'shopper@mail.example' }));
  expect(device.latest('availability').available).toBe(false);

  agent = await prosody.logIn('help');
  expect(await agent.archived()).toContain('✉ shopper@mail.example');
  await agent.reply('Back now', { to: shopper });
  await eventually(() => expect(device.latest('availability').available).toBe(true));
});

test.each(['archive', 'accounts'])('the chat goes on after the server has cleared its %s', async (store) => {
  const first = await begin();
  await agent.reply('Old');
  await eventually(() => expect(device.texts).toEqual(['Old']));
  first.close();
  prosody.purge(store);
  await device.openTab().send(outgoing('Still there?'));
  await expectLater('Still there?');
  await agent.reply('New');
  await eventually(() => expect(device.texts).toEqual(['Old', 'New']));
});

test('it works with offline storage left on, and an archive that is off at first', async () => {
  device.settings = { ...prosody.settings, 'xmpp-domain': 'defaults.shop.test' };
  const [tab, message] = [await begin(), outgoing('Two')];
  failOnce('Two', 'lose-answer');
  await expect(tab.send(message)).rejects.toThrow();
  tab.close();
  await agent.reply('While away');
  await device.openTab().send(message);
  await expectLater('Two');
  expect(device.texts).toEqual(['While away']);
});

test('photos and a message too long for a stanza are refused, and the longest that fits passes', async () => {
  const tab = await begin();
  await expect(tab.send(outgoing('', { photos: [new File([''], 'a.png')] }))).rejects.toMatchObject({
    code: 'refused',
  });
  await expect(tab.send(outgoing('&'.repeat(60_000)))).rejects.toMatchObject({ code: 'refused' });
  await tab.send(outgoing('&'.repeat(49_990)));
  await expectLater('&'.repeat(49_990));
});

test.each([
  ['xmpp-domain', 'unknown.test', /does not serve.*xmpp-domain/],
  ['xmpp-domain', 'shop.test', /xmpp-domain.*registration/],
  ['xmpp-domain', 'no-archive.shop.test', /xmpp-domain.*archive/],
  ['xmpp-agent', 'nobody@shop.test', /xmpp-agent/],
  ['xmpp-agent', 'help@unknown.test', /xmpp-agent/],
])('%s="%s" is named as wrong, and the message is not taken for sent', async (setting, value, text) => {
  const [tab, message] = [device.openTab({ [setting]: value }), outgoing('Hello')];
  const error = { code: 'wrong-setting', message: expect.stringMatching(text) };
  await expect(tab.send(message)).rejects.toMatchObject(error);
  await expect(tab.send(message)).rejects.toMatchObject(error);
  await device.openTab().send(message);
  await eventually(() => expect(agent.received()).toEqual(['Hello\n\nℹ German (de)']));
});

test('a bounce that is lost with the connection is not taken for a delivery', async () => {
  const [tab, message] = [device.openTab({ 'xmpp-agent': 'nobody@shop.test' }), outgoing('Hello')];
  failOnce('Hello', 'lose-answer');
  await expect(tab.send(message)).rejects.toMatchObject({ code: 'unreachable' });
  await expect(tab.send(message)).rejects.toMatchObject({ code: 'wrong-setting' });
});

test('a password is not sent without encryption', () => {
  expect(() => device.openTab({ 'xmpp-url': 'ws://chat.shop.example/xmpp-websocket' })).toThrow(/xmpp-url.*wss/);
});
