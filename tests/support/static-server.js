import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { listenOnLoopback } from './loopback.js';

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/**
 * Serves folders on a loopback port. `mounts` maps a path prefix to a folder: `{ '/': site, '/models/': models }`.
 * `headers` go on every response.
 *
 * `requests` logs each `{ path, status }`. `fault(pattern, change)` rewrites the responses whose path matches, and
 * returns the function that ends the fault. `change({ status, headers, body }, response)` returns the fields to
 * replace, or nothing if it has answered on `response` itself. It may be async.
 */
export async function startStaticServer(mounts, { headers = {} } = {}) {
  const requests = [];
  const faults = new Set();

  async function read(path) {
    const prefixes = Object.keys(mounts).sort((a, b) => b.length - a.length);
    const prefix = prefixes.find((candidate) => path.startsWith(candidate));
    try {
      const file = join(mounts[prefix], path.slice(prefix.length), path.endsWith('/') ? 'index.html' : '');
      const type = TYPES[extname(file)] ?? 'application/octet-stream';
      return { status: 200, headers: { 'content-type': type }, body: await readFile(file) };
    } catch {
      return { status: 404, headers: { 'content-type': 'text/plain' }, body: 'Not found' };
    }
  }

  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname;
    const entry = { path };
    requests.push(entry);
    let answer = await read(path);
    for (const { pattern, change } of [...faults]) {
      if (!pattern.test(path)) continue;
      const changes = await change(answer, response);
      if (!changes) return;
      answer = { ...answer, ...changes };
    }
    const etag = answer.headers.etag ?? `"${createHash('sha1').update(answer.body).digest('hex')}"`;
    entry.status = answer.status === 200 && request.headers['if-none-match'] === etag ? 304 : answer.status;
    response.writeHead(entry.status, { etag, ...headers, ...answer.headers }).end(answer.body);
  });
  const { port, dropConnections, close } = await listenOnLoopback(server);

  return {
    url: `http://127.0.0.1:${port}`,
    requests,
    fault(pattern, change) {
      const fault = { pattern, change };
      faults.add(fault);
      return () => faults.delete(fault);
    },
    dropConnections,
    close,
  };
}
