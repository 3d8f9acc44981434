import { execFileSync } from 'node:child_process';
import { createSecureServer } from 'node:http2';
import { createServer } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { listenOnLoopback } from './loopback.js';

const PASSED_HEADERS = /^(content-type|access-control-)/;

/** A new key and a certificate that it signed itself, as one PEM text. */
function selfSigned() {
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', '-'];
  return execFileSync('openssl', ['req', '-x509', ...key, '-subj', '/CN=127.0.0.1'], { stdio: 'pipe' });
}

/**
 * Ends TLS in front of `target`, and passes on each request once it is whole, as nginx does. It speaks HTTP/2, or
 * with `http2: false` only HTTP/1.1. If `losesAnswer({ method, path })` is true, the request is carried out and all
 * connections end without a byte.
 */
export async function startHttpsProxy(target, { http2 = true } = {}) {
  async function pass(request, response) {
    const { method, url: path } = request;
    const body = await buffer(request);
    const headers = Object.entries(request.headers).filter(([name]) => PASSED_HEADERS.test(name));
    const answer = await fetch(target + path, { method, headers, body: body.length > 0 ? body : undefined });
    const bytes = Buffer.from(await answer.arrayBuffer());
    if (proxy.losesAnswer({ method, path })) return dropConnections();
    const kept = [...answer.headers].filter(([name]) => PASSED_HEADERS.test(name));
    response.writeHead(answer.status, Object.fromEntries(kept)).end(bytes);
  }

  const pem = selfSigned();
  const server = (http2 ? createSecureServer : createServer)({ key: pem, cert: pem }, (request, response) => {
    pass(request, response).catch(() => response.destroy());
  });
  const { port, dropConnections, close } = await listenOnLoopback(server);
  const proxy = { url: `https://127.0.0.1:${port}`, losesAnswer: () => false, close };
  return proxy;
}
