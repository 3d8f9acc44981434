import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { createBot } from '../../web/src/transports/bot/bot.ts';
import { chunk, startBot } from '../support/stand-in-bot.js';
import { Device, eventually, outgoing } from './device.js';

const STREAM = { 'content-type': 'text/event-stream; charset=utf-8' };

let bot, device;

beforeEach(async () => {
  bot = await startBot();
  device = new Device(createBot, bot.settings);
  return () => bot.close();
});

const answerWith = (status, headers, body) =>
  (bot.override = (response) => response.writeHead(status, headers).end(body));
const partials = () => device.eventsOf('partial').map(({ text }) => text);

test('the reply is shown as it comes, under the id that it is stored with', async () => {
  bot.answer = async function* () {
    yield '\n';
    yield 'Yes.';
    await eventually(() => expect(partials()).toContain('Yes.'));
    yield ' It is.';
  };
  await device.begin();
  expect(partials()).toEqual(['', 'Yes.', 'Yes. It is.']);
  expect(device.replies).toMatchObject([{ id: device.latest('partial').id, text: 'Yes. It is.' }]);
});

test("the bot gets its settings, the product and the conversation so far, all in the shop's language", async () => {
  const settings = { 'bot-model': 'small', 'bot-prompt': 'Be brief.' };
  await device.openTab(settings).send(outgoing('Hallo', { translation: 'Hello' }));
  device.context.product = { name: 'Rain\njacket' };
  await device.openTab(settings).send(outgoing('Ist sie blau?', { translation: 'Is it blue?' }));
  expect(bot.requests[1]).toEqual({
    model: 'small',
    stream: true,
    messages: [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: 'Hello' },
      { role: 'assistant', content: 'You said: Hello' },
      { role: 'user', content: '(I am looking at: Rain jacket)\nIs it blue?' },
    ],
  });
});

test('a stream may be cut at any byte', async () => {
  const events = [
    ': ping\r\n\r\n',
    'data: {"choices":[]}\n\n',
    chunk({ content: 'Größe 😀' }),
    chunk({ content: ' 語' }),
  ];
  const bytes = Buffer.from(`${events.join('')}data: [DONE]\n\n`);
  const property = fc.asyncProperty(fc.array(fc.nat(bytes.length), { minLength: 8 }), async (cuts) => {
    const ends = [...cuts.sort((a, b) => a - b), bytes.length];
    bot.override = async (response) => {
      response.writeHead(200, STREAM);
      for (const [index, end] of ends.entries()) {
        response.write(bytes.subarray(ends[index - 1] ?? 0, end));
        await new Promise(setImmediate);
      }
      response.end();
    };
    await device.begin();
    expect(device.texts.at(-1)).toBe('Größe 😀 語');
  });
  await fc.assert(property, { seed: 8, numRuns: 40 });
});

test('an endpoint that does not stream works too', async () => {
  answerWith(
    200,
    { 'content-type': 'application/json' },
    JSON.stringify({ choices: [{ message: { content: 'Whole' } }] }),
  );
  await device.begin();
  expect(device.texts).toEqual(['Whole']);
});

test.each([
  ['ends early', ''],
  ['reports an error', 'data: {"error":{"message":"key sk-secret"}}\n\ndata: [DONE]\n\n'],
])('a stream that %s leaves no half reply, and the next attempt begins again', async (_, ending) => {
  const [tab, message] = [device.openTab(), outgoing('Hello')];
  answerWith(200, STREAM, chunk({ content: 'You may not' }) + ending);
  const error = { code: 'unreachable', message: expect.not.stringContaining('secret') };
  await expect(tab.send(message)).rejects.toMatchObject(error);
  bot.override = () => false;
  await tab.send(message);
  expect(partials().slice(0, 3)).toEqual(['', 'You may not', '']);
  expect(device.texts).toEqual(['You said: Hello']);
});

test('a reply that never ends is cut off, and its connection closed', async () => {
  let closed = false;
  bot.override = (response) => {
    const timer = setInterval(() => response.write(chunk({ content: 'a'.repeat(5000) })));
    return response.writeHead(200, STREAM).on('close', () => clearInterval(timer, (closed = true)));
  };
  await device.begin();
  expect(device.texts[0]).toHaveLength(20_000);
  await eventually(() => expect(closed).toBe(true));
});

test.each([
  ['one event', STREAM, (content) => chunk({ content }, 'stop')],
  ['no stream', {}, (content) => JSON.stringify({ choices: [{ message: { content } }] })],
])('a reply in %s is cut off too, and one that never ends is refused', async (_, headers, encode) => {
  answerWith(200, headers, encode('a'.repeat(1_000_000)));
  const tab = await device.begin();
  expect(device.texts[0]).toHaveLength(20_000);
  bot.override = (response) => {
    const write = () => response.write('a'.repeat(100_000));
    response.writeHead(200, headers).on('drain', write).write('data: ');
    write();
    return true;
  };
  await expect(tab.send(outgoing('More'))).rejects.toMatchObject({ code: 'refused' });
});

test("a long conversation loses its oldest turns, and more if the model's context is small", async () => {
  const tab = device.openTab();
  for (let count = 0; count < 30; count++) await tab.send(outgoing(`${count} ${'a'.repeat(500)}`));
  const { messages } = bot.requests.at(-1);
  expect(messages.filter(({ role }) => role === 'user').map(({ content }) => parseInt(content))).toEqual([
    22, 23, 24, 25, 26, 27, 28, 29,
  ]);

  bot.override = (response, body) => body.messages.length > 3 && response.writeHead(400).end();
  await tab.send(outgoing('Last'));
  expect(device.texts.at(-1)).toBe('You said: Last');
  expect(bot.requests.at(-1).messages[0].content).toMatch(/^29/);
});

test.each([
  [404, {}, { code: 'wrong-setting' }],
  [401, {}, { code: 'wrong-setting' }],
  [200, { 'content-type': 'text/html' }, { code: 'wrong-setting' }],
  [400, {}, { code: 'refused' }],
  [503, {}, { code: 'unreachable' }],
  [429, { 'retry-after': '7' }, { code: 'unreachable', retryAfter: 7000 }],
])('status %i with %j is %j', async (status, headers, error) => {
  answerWith(status, headers, '<html></html>');
  await expect(device.begin()).rejects.toMatchObject({ ...error, message: expect.stringContaining('bot-url') });
});
