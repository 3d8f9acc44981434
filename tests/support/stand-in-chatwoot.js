import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { startCable } from './chatwoot/cable.js';
import { answerClientApi, readParams } from './chatwoot/client-api.js';
import { Desk, Rejection, secureToken } from './chatwoot/desk.js';
import { readMarkdown } from './chatwoot/markdown.js';
import { listenOnLoopback } from './loopback.js';

/** How long a request with the fault 'late' is worked on after its connection is gone, in milliseconds. */
const LATENESS = 40;

/** The hours that a new inbox gets, and ignores until `working_hours_enabled`. */
const DEFAULT_HOURS = [0, 1, 2, 3, 4, 5, 6].map((day) => {
  const [open_hour, open_minutes, close_hour, close_minutes] = day % 6 ? [9, 0, 17, 0] : [null, null, null, null];
  const flags = { closed_all_day: day % 6 === 0, open_all_day: false };
  return { day_of_week: day, ...flags, open_hour, open_minutes, close_hour, close_minutes };
});

/**
 * A Chatwoot with one API inbox, on a loopback port, written from Chatwoot's source. `settings` are the element's
 * attributes for it, and `agent` is its dashboard. These can be changed at any time:
 *
 * - `inbox`: what `GET` on the inbox answers, such as `working_hours_enabled`.
 * - `agents`: the presence of each agent, by id.
 * - `knownEmails`: the addresses of other contacts. Leaving one of them merges the contact.
 * - `sockets`: false refuses the WebSocket.
 * - `eventDelay(event)`: milliseconds that an event spends in the job queue, or Infinity to lose it.
 * - `fault({ method, path })`: what goes wrong with a request, or undefined.
 *   - 'drop': it is not carried out, and the connection breaks.
 *   - 'lose-answer': it is carried out, and the connection breaks.
 *   - 'late': the connection breaks, and it is carried out 40 ms later.
 *   - 'throttle': Rack::Attack's 429.
 *   - a number: a proxy in front answers with that status, and so without CORS headers.
 */
export async function startChatwoot({ requestsPerMinute = 3000, messagesPerMinute = 200 } = {}) {
  const server = createServer((request, response) => void serve(request, response));
  const { port, dropConnections, close } = await listenOnLoopback(server);
  const url = `http://127.0.0.1:${port}`;

  const cable = startCable({
    isToken: (token) => desk.contacts.some(({ pubsub_token }) => pubsub_token === token),
    presence: () => ({ account_id: 1, users: chatwoot.agents }),
  });
  server.on('upgrade', (request, connection, head) => {
    if (request.url === '/cable' && chatwoot.sockets) cable.upgrade(request, connection, head);
    else connection.on('error', () => connection.destroy()).end('HTTP/1.1 404 Not Found\r\n\r\n');
  });
  const broadcast = (token, event, data) => {
    const delay = chatwoot.eventDelay(event);
    if (delay < Infinity) setTimeout(() => cable.publish(token, event, data), delay);
  };
  const desk = new Desk({ url, broadcast, messagesPerMinute });

  async function serve(request, response) {
    const address = new URL(request.url, url);
    const { method, headers } = request;
    const path = address.pathname;
    const body = await buffer(request).catch(() => undefined);
    if (!body) return;

    // config/initializers/cors.rb opens only the public API, and stands before the throttle.
    if (!path.startsWith('/public/api/')) {
      const file = desk.files.get(path);
      return response.writeHead(file ? 200 : 404, { 'content-type': file?.type ?? 'text/html' }).end(file?.bytes);
    }
    const cors = { 'access-control-allow-origin': '*' };
    if (method === 'OPTIONS') {
      const methods = { 'access-control-allow-methods': 'GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS' };
      const allowed = { 'access-control-allow-headers': headers['access-control-request-headers'] ?? '' };
      return response.writeHead(200, { ...cors, ...methods, ...allowed, 'access-control-max-age': 7200 }).end();
    }

    const time = Date.now();
    chatwoot.requests.push({ method, path: path + address.search, time });
    const thisMinute = chatwoot.requests.filter((other) => Math.floor(other.time / 6e4) === Math.floor(time / 6e4));
    const fault = thisMinute.length > requestsPerMinute ? 'throttle' : chatwoot.fault({ method, path });
    if (fault === 'throttle')
      return response.writeHead(429, { ...cors, 'content-type': 'text/plain' }).end('Retry later\n');
    if (typeof fault === 'number')
      return response.writeHead(fault, { 'content-type': 'text/html' }).end('<html></html>');

    // Some bytes go first. If a connection that was kept alive ends with none, Chromium repeats the request by itself.
    const cut = () => request.socket.end('HTTP/1.1 502 Bad Gateway\r\ncontent-length: 100\r\n\r\n<');
    if (fault === 'drop') return cut();
    if (fault === 'late') await sleep(LATENESS, cut());
    const { status, answer } = carryOut({ method, path, params: await readParams(address, headers, body) });
    if (fault === 'lose-answer') cut();
    if (!fault) response.writeHead(status, { ...cors, 'content-type': 'application/json' }).end(JSON.stringify(answer));
  }

  function carryOut(request) {
    try {
      return { status: 200, answer: answerClientApi(chatwoot, request) };
    } catch (error) {
      if (error instanceof Rejection) return { status: error.status, answer: error.body };
      throw error;
    }
  }

  const identifier = secureToken();
  const newest = () => desk.conversations.at(-1);
  const chatwoot = {
    url,
    settings: { 'chatwoot-url': url, 'chatwoot-inbox': identifier },
    inbox: {
      ...{ identifier, identity_validation_enabled: false, name: 'Shop', timezone: 'UTC' },
      ...{ working_hours: DEFAULT_HOURS, working_hours_enabled: false },
    },
    agents: { 1: 'online' },
    knownEmails: [],
    sockets: true,
    eventDelay: () => 0,
    fault: () => undefined,
    requests: [],
    desk,
    /** It acts on the newest conversation. */
    agent: {
      /** The shopper's messages as the dashboard shows them, as text. */
      received: () =>
        desk.messages.filter(({ type }) => type === 'incoming').map(({ content }) => readMarkdown(content)),
      /** `fields` may hold `name`, `private` and `files`, each `{ name, type, bytes }`. Returns the message. */
      reply: (content, fields) => desk.createMessage(newest(), { type: 'outgoing', content, ...fields }),
      delete: (message) => desk.deleteMessage(message),
      typing: (active, { isPrivate = false } = {}) => desk.agentTyping(newest(), active, isPrivate),
      resolve: () => desk.setStatus(newest(), 'resolved'),
    },
    /** What must appear in no log, address bar or export. */
    secrets: () => desk.contacts.flatMap(({ source_id, pubsub_token }) => [source_id, pubsub_token]),
    /** The tokens that a socket listens to. */
    listening: cable.tokens,
    dropSockets: cable.dropSockets,
    dropConnections,
    async close() {
      cable.stop();
      await close();
    },
  };
  return chatwoot;
}
