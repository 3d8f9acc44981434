import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { listenOnLoopback } from './loopback.js';

const CORS = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' };

export const chunk = (delta, finish_reason = null) =>
  `data: ${JSON.stringify({ object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason }] })}\n\n`;

/**
 * An endpoint for chat completions on a loopback port, which streams as OpenAI's does. `settings` are the element's
 * attributes, and `requests` the bodies that came. These can be changed at any time:
 *
 * - `answer(messages)`: the reply, as a string or as pieces from an iterable, which may be async. If that throws, the
 *   connection breaks.
 * - `override(response, body)`: returns true if it has answered on `response` itself.
 */
export async function startBot() {
  const server = createServer((request, response) => serve(request, response).catch(() => response.socket?.end()));
  const { port, close } = await listenOnLoopback(server);

  async function serve(request, response) {
    for (const [name, value] of Object.entries(CORS)) response.setHeader(name, value);
    if (request.method === 'OPTIONS') return response.end();
    if (request.method !== 'POST' || request.url !== '/v1/chat/completions') return response.writeHead(404).end();
    const body = await json(request);
    bot.requests.push(body);
    if (bot.override(response, body)) return;

    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(chunk({ role: 'assistant', content: null }));
    const answer = bot.answer(body.messages);
    for await (const content of typeof answer === 'string' ? answer.split(/(?= )/) : answer) {
      response.write(chunk({ content }));
    }
    response.end(`${chunk({}, 'stop')}data: [DONE]\n\n`);
  }

  const bot = {
    settings: { 'bot-url': `http://127.0.0.1:${port}/v1/chat/completions` },
    requests: [],
    answer: (messages) => `You said: ${messages.at(-1).content}`,
    override: () => false,
    close,
  };
  return bot;
}
