// An English-only bot serves a German shopper: a real llama.cpp server with SmolLM2-135M-Instruct, and the demo's packs.
import { spawn } from 'node:child_process';
import { on } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from './widget-driver.js';
import { startShop } from './widget-shop.js';

/** Returns a function that lists every translation of the first reply that has been on screen. */
async function recordReply(shopper) {
  const steps = await shopper.root.evaluateHandle((panel) => {
    const seen = [];
    const observer = new MutationObserver(() =>
      seen.push(panel.querySelector('[part~=other] [part=translation]')?.textContent),
    );
    observer.observe(panel, { subtree: true, childList: true });
    return seen;
  });
  return () => steps.jsonValue();
}

async function startLlama() {
  const { LLAMA_SERVER, LLAMA_MODEL } = process.env;
  const options = ['--host', '127.0.0.1', '--port', '0', '--threads', '1', '--temp', '0', '--predict', '120'];
  const server = spawn(LLAMA_SERVER, ['--model', LLAMA_MODEL, ...options], { stdio: ['ignore', 'ignore', 'pipe'] });
  onTestFinished(() => server.kill());
  const log = [];
  for await (const [line] of on(createInterface(server.stderr), 'line', { close: ['close'] })) {
    const [, url] = /listening on (http:\S+)/.exec(line) ?? [];
    if (url) return url;
    log.push(line);
  }
  throw new Error(`llama-server did not start:\n${log.join('\n')}`);
}

test('a conversation through llama.cpp is translated as it streams, and survives a change of page', async () => {
  const endpoint = `${await startLlama()}/v1/chat/completions`;
  const prompt = 'You are the assistant of an outdoor shop. Answer in three short sentences.';
  const shop = await startShop({ models: true, transport: { 'bot-url': endpoint, 'bot-prompt': prompt } });
  const { page, shopper } = await shop.visit();
  const asked = [];
  page.on('request', (request) => {
    if (request.url() === endpoint && request.method() === 'POST') asked.push(request.postDataJSON().messages);
  });
  const answered = async (count) => {
    await eventually(shopper.deliveries).toEqual(Array(count).fill('Gesendet'));
    await eventually(() => shopper.part('translation').count()).toBe(2 * count);
    await eventually(shopper.statuses).toEqual([]);
  };

  await shopper.open();
  const steps = await recordReply(shopper);
  await shopper.say('Wie lange dauert die Lieferung?');
  await answered(1);
  const [[question, reply], [, german]] = [await shopper.texts('en'), await shopper.texts('de')];
  expect(question).toMatch(/how long/i);
  expect(asked).toEqual([
    [
      { role: 'system', content: prompt },
      { role: 'user', content: question },
    ],
  ]);
  expect(german).toMatch(/\b(die|der|das|ist|und|Sie)\b/);
  const early = (await steps()).filter((translation) => translation && translation !== german);
  expect(early.length).toBeGreaterThan(0);
  for (const translation of early) expect(german.startsWith(translation)).toBe(true);

  await page.goto(`${shop.server.url}/help`);
  await eventually(shopper.bubbles).toEqual(['Wie lange dauert die Lieferung?', german]);
  await shopper.say('Kann ich mit Kreditkarte bezahlen?');
  await answered(2);
  expect(asked.at(-1).map(({ content }) => content)).toEqual([
    prompt,
    question,
    reply,
    expect.stringMatching(/credit card/i),
  ]);
  console.log((await shopper.messages.allInnerTexts()).join('\n\n'));
});
