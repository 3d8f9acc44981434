import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createChatwoot } from '../../web/src/transports/chatwoot/chatwoot.ts';
import { isOpen } from '../../web/src/transports/chatwoot/opening-hours.ts';
import { startChatwoot } from '../support/stand-in-chatwoot.js';
import { Device, eventually, outgoing } from './device.js';

let chatwoot, agent, desk, device;

beforeEach(async () => {
  chatwoot = await startChatwoot();
  ({ agent, desk } = chatwoot);
  device = new Device(createChatwoot, chatwoot.settings);
  return () => chatwoot.close();
});

/** The next request that matches gets `fault`. */
function failOnce(method, ending, fault) {
  chatwoot.fault = (request) => {
    if (request.method !== method || !request.path.endsWith(ending)) return undefined;
    chatwoot.fault = () => undefined;
    return fault;
  };
}

const posts = () => chatwoot.requests.filter(({ method, path }) => method === 'POST' && path.endsWith('/messages'));
const photo = (name, type = 'image/png') => new File([Buffer.from([137, 80, 0, 255])], name, { type });

describe('sending', () => {
  test('the conversation carries the language and the product', async () => {
    device.context.product = { name: 'Rain\njacket', url: 'https://shop.example/jacket' };
    await device.begin();
    expect(desk.conversations.map(({ custom_attributes }) => custom_attributes)).toEqual([
      { language: 'German (de)', product: 'Rain jacket', product_url: 'https://shop.example/jacket' },
    ]);
  });

  test.each(['/contacts', '/conversations'])('a lost answer from %s makes no second one', async (ending) => {
    const [tab, message] = [device.openTab(), outgoing('Hello')];
    failOnce('POST', ending, 'lose-answer');
    await expect(tab.send(message)).rejects.toMatchObject({ code: 'unreachable' });
    await tab.send(message);
    expect([desk.contacts.length, desk.conversations.length, agent.received()]).toEqual([1, 1, ['Hello']]);
  });

  test('a message that is stored after its connection broke is waited for', async () => {
    const [tab, message] = [await device.begin(), outgoing('Slow')];
    failOnce('POST', '/messages', 'late');
    await expect(tab.send(message)).rejects.toMatchObject({ code: 'unreachable' });
    await device.openTab().send(message);
    expect([agent.received(), posts().length]).toEqual([['Hello', 'Slow'], 2]);
  });

  test('a lost message is not taken for an earlier one with the same words', async () => {
    await device.begin('Yes');
    const [tab, message] = [device.openTab({ 'chatwoot-timeout': '0' }), outgoing('Yes')];
    failOnce('POST', '/messages', 'drop');
    await expect(tab.send(message)).rejects.toThrow();
    await tab.send(message);
    expect(agent.received()).toEqual(['Yes', 'Yes']);
  });

  test('a message whose answer was lost is found pages back, even once it is deleted', async () => {
    const [tab, message] = [await device.begin(), outgoing('My card is 4111')];
    failOnce('POST', '/messages', 'lose-answer');
    await expect(tab.send(message)).rejects.toThrow();
    agent.delete(desk.messages.at(-1));
    for (let count = 0; count < 45; count++) agent.reply(`Reply ${count}`);
    await tab.send(message);
    expect(posts()).toHaveLength(2);
  });

  test('a 429 and a flooded conversation ask for a pause, and leave nothing in doubt', async () => {
    const [tab, message] = [await device.begin(), outgoing('Again')];
    const pause = { code: 'unreachable', retryAfter: expect.toSatisfy((time) => time >= 1000) };
    failOnce('POST', '/messages', 'throttle');
    await expect(tab.send(message)).rejects.toMatchObject(pause);
    desk.messagesPerMinute = 1;
    await expect(tab.send(message)).rejects.toMatchObject(pause);
    desk.messagesPerMinute = 200;
    await device.openTab({ 'chatwoot-timeout': '3600' }).send(message);
    expect(agent.received()).toEqual(['Hello', 'Again']);
  });

  test('a message that was stored before Chatwoot refused it is not posted again', async () => {
    const [tab, message] = [await device.begin(), outgoing('Back')];
    agent.resolve();
    desk.invalidConversations = true;
    await expect(tab.send(message)).rejects.toMatchObject({ code: 'refused' });
    await tab.send(message);
    expect(agent.received()).toEqual(['Hello', 'Back']);
  });

  test('a message that will never be taken is refused, and the next one passes', async () => {
    const tab = await device.begin();
    const refused = { code: 'refused' };
    await expect(tab.send(outgoing('a'.repeat(150_001)))).rejects.toMatchObject(refused);
    await expect(tab.send(outgoing('', { photos: [photo('a.svg', 'image/svg+xml')] }))).rejects.toMatchObject(refused);
    await expect(tab.send(outgoing('', { photos: Array(16).fill(photo('a.png')) }))).rejects.toMatchObject(refused);
    await tab.send(outgoing('Next'));
    expect(agent.received()).toEqual(['Hello', 'Next']);
  });

  test.each(['', 'Torn\nhere'])('a photo with the text %j arrives once, though its answer is lost', async (text) => {
    const [tab, message] = [await device.begin(), outgoing(text, { photos: [photo('Riß.png')] })];
    failOnce('POST', '/messages', 'lose-answer');
    await expect(tab.send(message)).rejects.toThrow();
    await tab.send(message);
    expect(agent.received()).toEqual(['Hello', text]);
    expect([...desk.files.values()]).toEqual([
      { name: 'Riß.png', type: 'image/png', bytes: Buffer.from([137, 80, 0, 255]) },
    ]);
  });

  test.each(['contacts', 'conversations'])('the chat goes on after the %s were deleted', async (records) => {
    const tab = await device.begin();
    desk[records].length = 0;
    await tab.send(outgoing('Still there?'));
    agent.reply('Yes');
    await eventually(() => expect(device.texts).toEqual(['Yes']));
    expect(agent.received()).toEqual(['Hello', 'Still there?']);
  });

  test('typing and reading are passed on', async () => {
    const tab = await device.begin();
    tab.typing(true);
    tab.seen();
    const read = expect.toSatisfy((time) => time > 0);
    await eventually(() => expect(desk.conversations[0]).toMatchObject({ typing: true, contact_last_seen_at: read }));
  });
});

describe('an address', () => {
  test('is set on the contact, and replies still come after the merge that it causes', async () => {
    const tab = await device.begin();
    chatwoot.knownEmails.push('shopper@mail.example');
    chatwoot.eventDelay = (event) => (event === 'contact.merged' ? Infinity : 0);
    await tab.send(outgoing('', { email: 'shopper@mail.example' }));
    await eventually(() => expect(chatwoot.listening()).toEqual([desk.contacts[0].pubsub_token]));
    agent.reply('We will write');
    await eventually(() => expect(device.texts).toEqual(['We will write']));
    expect(desk.contacts[0].email).toBe('shopper@mail.example');
  });

  test.each([
    ['shopper at mail', '✉ shopper at mail'],
    ['shopper\0@mail.example', '✉ shopper\ufffd@mail.example'],
  ])('that Chatwoot rejects, such as %j, still reaches the agent', async (email, shown) => {
    await device.openTab().send(outgoing('', { email }));
    expect(agent.received()).toEqual([shown]);
  });
});

describe('receiving', () => {
  test('echoes, private notes and activities are not replies, but greetings and choices are', async () => {
    (await device.begin()).close();
    agent.reply('Refund nothing', { private: true });
    agent.resolve();
    desk.createMessage(desk.conversations[0], { type: 'template', content: 'Welcome' });
    const items = [{ title: 'Returns', value: 'r' }];
    agent.reply('Choose', { content_type: 'input_select', content_attributes: { items }, name: '<b>Desk</b>' });
    await device.openTab().connect();
    expect(device.replies).toMatchObject([{ text: 'Welcome' }, { text: 'Choose\n• Returns', name: '<b>Desk</b>' }]);
  });

  test('cards, articles and a request for a rating keep their links', async () => {
    await device.begin();
    const [conversation] = desk.conversations;
    const survey = `${chatwoot.url}/survey/responses/${conversation.uuid}`;
    const actions = [{ type: 'link', text: 'Buy', uri: 'https://shop.example/coat' }, { type: 'postback' }];
    const offer = (content_type, item) => agent.reply(null, { content_type, content_attributes: { items: [item] } });
    offer('cards', { title: 'Coat', description: 'In blue', actions });
    offer('article', { title: 'Returns', link: 'https://shop.example/returns' });
    for (const content of ['Please rate us', `Please rate us ${survey}`]) {
      desk.createMessage(conversation, { type: 'template', content_type: 'input_csat', content });
    }
    await eventually(() =>
      expect(device.texts).toEqual([
        '• Coat\nIn blue\nhttps://shop.example/coat',
        '• Returns\nhttps://shop.example/returns',
        `Please rate us\n${survey}`,
        `Please rate us ${survey}`,
      ]),
    );
  });

  test('events that come out of order or not at all leave the replies in order', async () => {
    await device.begin();
    const delays = [Infinity, 60, 0];
    chatwoot.eventDelay = () => delays.shift() ?? 0;
    for (const text of ['One', 'Two', 'Three']) agent.reply(text);
    await eventually(() => expect(device.texts).toEqual(['One', 'Two', 'Three']));
  });

  test('a reply that is committed after one with a higher id is not skipped', async () => {
    await device.begin();
    const id = desk.nextId();
    agent.reply('Quick');
    await eventually(() => expect(device.texts).toEqual(['Quick']));
    agent.reply('Slow', { id });
    await eventually(() => expect(device.texts).toEqual(['Quick', 'Slow']));
  });

  test('a reply whose id and time disagree is not lost between two pages', async () => {
    (await device.begin()).close();
    const lower = desk.nextId();
    agent.reply('Earlier');
    agent.reply('Later', { id: lower });
    for (let count = 0; count < 19; count++) agent.reply(`Reply ${count}`);
    await device.openTab().connect();
    expect(device.texts).toHaveLength(21);
  });

  test('attachments come once they can be fetched, and only those on the desk load as images', async () => {
    await device.begin();
    desk.uploadTime = 1_000;
    const file = (name, type) => ({ name, type, bytes: Buffer.from(name) });
    const message = agent.reply(null, {
      files: [file('<b>Riß.png', 'image/png'), file('label.pdf', 'application/pdf')],
    });
    for (const data_url of ['javascript:alert(1)', 'https://other.example/%zz.png', null]) {
      message.attachments.push({ file_type: 'image', data_url });
    }
    await eventually(() => expect(device.replies).toHaveLength(1));
    const { attachments } = device.replies[0];
    expect(attachments.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
      'image <b>Riß.png',
      'file label.pdf',
      'file %zz.png',
    ]);
    expect(await (await fetch(attachments[0].url)).text()).toBe('<b>Riß.png');
  });

  test('a deletion is passed on at once, or on the next visit however old the message', async () => {
    const tab = await device.begin();
    const replies = Array.from({ length: 45 }, (_, count) => agent.reply(`Reply ${count}`));
    await eventually(() => expect(device.replies).toHaveLength(45));
    agent.delete(replies[1]);
    await eventually(() => expect([...device.removed]).toEqual([device.replies[1].id]));
    tab.close();
    agent.delete(replies[0]);
    agent.delete(agent.reply('Never seen'));
    await device.openTab().connect();
    expect(device.removed).toContain(device.replies[0].id);
    expect(device.replies).toHaveLength(45);
  });

  test('typing is shown, except in a private note, and ends with the reply', async () => {
    await device.begin();
    agent.typing(true, { isPrivate: true });
    agent.typing(true);
    agent.reply('Done');
    await eventually(() => expect(device.texts).toEqual(['Done']));
    expect(device.eventsOf('typing').map(({ active }) => active)).toEqual([true, false]);
  });

  test('a resolved conversation is shown, also on the next visit, and the next message opens it', async () => {
    const first = await device.begin();
    agent.resolve();
    await eventually(() => expect(device.latest('resolved').resolved).toBe(true));
    first.close();
    device.events = [];
    const tab = device.openTab();
    await tab.connect();
    expect(device.latest('resolved').resolved).toBe(true);
    await tab.send(outgoing('One more thing'));
    await eventually(() => expect(device.latest('resolved').resolved).toBe(false));
  });

  test('a conversation that the agent begins is followed', async () => {
    const tab = await device.begin();
    const second = desk.createConversation(desk.contacts[0]);
    agent.reply('About your order');
    await eventually(() => expect(device.texts).toEqual(['About your order']));
    await tab.send(outgoing('Thanks'));
    expect(desk.messages.at(-1).conversation).toBe(second);
  });

  test('a merge by the agent moves the socket to the new token', async () => {
    await device.begin();
    desk.merge(desk.contacts[0]);
    agent.reply('During');
    await eventually(() => expect(chatwoot.listening()).toEqual([desk.contacts[0].pubsub_token]));
    agent.reply('After');
    await eventually(() => expect(device.texts).toEqual(['During', 'After']));
  });

  test('with the socket blocked, messages still go both ways and the owner is told', async () => {
    chatwoot.sockets = false;
    await device.openTab().send(outgoing('Hello'));
    agent.reply('Hello back');
    await eventually(() => expect(device.texts).toEqual(['Hello back']));
    await eventually(() => expect(device.latest('connection').error.message).toMatch(/\/cable at chatwoot-url/));
  });

  test('a socket whose pings have stopped is given up', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    await device.begin();
    vi.advanceTimersByTime(10_000);
    expect(device.latest('connection').error.message).toMatch(/silent/);
  });
});

describe('availability', () => {
  test('follows the opening hours before the first message', async () => {
    vi.useFakeTimers({ toFake: ['Date', 'setInterval', 'clearInterval'], now: new Date('2026-07-03T14:59:30Z') });
    onTestFinished(() => vi.useRealTimers());
    Object.assign(chatwoot.inbox, { working_hours_enabled: true, timezone: 'Europe/Berlin' });
    await device.openTab().connect();
    const days = [1, 2, 3, 4, 5].map((day) => ({ day, from: 540, to: 1020 }));
    expect(device.latest('availability')).toMatchObject({
      available: true,
      hours: { timeZone: 'Europe/Berlin', days },
    });
    vi.advanceTimersByTime(60_000);
    expect(device.latest('availability').available).toBe(false);
  });

  test.each([
    ['2026-07-05T11:59:00Z', false],
    ['2026-07-05T12:00:00Z', true],
    ['2026-07-06T11:59:59Z', true],
    ['2026-07-06T12:00:00Z', false],
  ])('a Monday in Auckland at %s: %s', (time, open) => {
    expect(isOpen({ timeZone: 'Pacific/Auckland', days: [{ day: 1, from: 0, to: 1440 }] }, new Date(time))).toBe(open);
  });

  test('says that nobody is there when no agent is online', async () => {
    chatwoot.agents = { 1: 'busy', 2: 'offline' };
    await device.begin();
    await eventually(() => expect(device.latest('availability').available).toBe(false));
  });
});

describe('wrong settings', () => {
  const names = (setting) => ({ code: 'wrong-setting', message: expect.stringContaining(setting) });

  test('an unknown inbox', async () => {
    const tab = device.openTab({ 'chatwoot-inbox': 'unknown' });
    await expect(tab.connect()).rejects.toMatchObject(names('chatwoot-inbox'));
    await expect(tab.send(outgoing('Hello'))).rejects.toMatchObject(names('chatwoot-inbox'));
  });

  test('an inbox that enforces identity validation', async () => {
    chatwoot.inbox.identity_validation_enabled = true;
    await expect(device.openTab().connect()).rejects.toMatchObject(names('identity validation'));
  });

  test.each([200, 400, 403])('an address that answers with a page and status %i', async (status) => {
    chatwoot.fault = () => status;
    await expect(device.openTab().connect()).rejects.toMatchObject(names('chatwoot-url'));
  });

  test('a slash at the end of the address is no fault', async () => {
    await device.openTab({ 'chatwoot-url': `${chatwoot.url}/` }).send(outgoing('Hello'));
    expect(agent.received()).toEqual(['Hello']);
  });
});
