import { extname } from 'node:path';
import { SHARD_NAME } from '../../../web/src/host/model-folder.js';
import { CHUNK_NAME } from '../site-files.js';
import type { Answer } from './client.js';
import { fault, warning, type Finding } from './report.js';

const HOUR = 3600;
const DAY = 24 * HOUR;
/** Hosts rightly leave small files as they are. */
const WORTH_COMPRESSING_BYTES = 20_000;
const SCRIPT_TYPE = /^(text|application)\/(x-)?(java|ecma)script\s*(;|$)/i;

function checkType(url: URL, { headers }: Answer): Finding | undefined {
  const type = headers.get('content-type') ?? '';
  const problem = `${url.href} is sent ${type ? `as ${type}` : 'with no type'}`;
  if (extname(url.pathname) === '.js' && !SCRIPT_TYPE.test(type)) {
    return fault(problem, 'Send .js files with Content-Type: text/javascript. Browsers refuse to run them otherwise.');
  }
  if (extname(url.pathname) === '.wasm' && type !== 'application/wasm') {
    return fault(problem, 'Send .wasm files with Content-Type: application/wasm, so that they compile as they arrive.');
  }
}

function checkCors(url: URL, { headers, redirects }: Answer, page: URL | undefined): Finding | undefined {
  if (!page || page.origin === url.origin) return;
  const fix = 'Send Access-Control-Allow-Origin: * once with every file of the folder (CORS).';
  const allowed = [...redirects, headers].map((step) => step.get('access-control-allow-origin'));
  const wrong = allowed.find((origin) => origin !== '*' && origin !== page.origin);
  if (wrong !== undefined) {
    return fault(
      `${url.href} allows ${wrong === null ? 'no other origin' : `'${wrong}'`}, so ${page.origin} cannot load it`,
      fix,
    );
  }
}

/** For how many seconds a browser uses its copy without asking. Undefined if the server leaves that open. */
function lifetime(headers: Headers): number | undefined {
  const control = headers.get('cache-control') ?? '';
  if (/\bno-(cache|store)\b(?!=)/i.test(control)) return 0;
  const maxAge = /\bmax-age="?(\d+)/i.exec(control)?.[1];
  if (maxAge) return Number(maxAge);
  const expires = headers.get('expires');
  if (expires === null) return undefined;
  const now = Date.parse(headers.get('date') ?? '') || Date.now();
  return Math.max(0, (Date.parse(expires) - now) / 1000 || 0);
}

function checkCaching(url: URL, { headers }: Answer): Finding | undefined {
  const name = url.pathname.slice(url.pathname.lastIndexOf('/') + 1);
  const seconds = lifetime(headers);
  const canRevalidate = headers.has('etag') || headers.has('last-modified');
  if (/\bno-store\b/i.test(headers.get('cache-control') ?? '') || (!seconds && !canRevalidate)) {
    const fix = 'Send an ETag and no Cache-Control: no-store, so that an unchanged file is not sent again.';
    return warning(`${url.href} cannot be cached`, fix);
  }
  // These are named by their content, so no copy of them is ever stale.
  if (SHARD_NAME.test(name) || CHUNK_NAME.test(name)) return;

  const fix =
    'Send Cache-Control: no-cache with all but .bin and chunk-*.js files. After an update, a kept file does not fit the new ones.';
  if (seconds === undefined) return warning(`${url.href} has no lifetime, so browsers guess one`, fix);
  if (seconds <= HOUR) return;
  return (seconds > DAY ? fault : warning)(`${url.href} is cached for ${Math.ceil(seconds / HOUR)} hours`, fix);
}

function checkCompression(url: URL, { headers, bytes }: Answer): Finding | undefined {
  const isCode = ['.js', '.wasm'].includes(extname(url.pathname));
  const encoding = headers.get('content-encoding') ?? 'identity';
  if (isCode && bytes.length >= WORTH_COMPRESSING_BYTES && encoding === 'identity') {
    return warning(`${url.href} is sent uncompressed`, 'Turn on gzip or Brotli for .js and .wasm files.');
  }
}

function checkRedirects(url: URL, answer: Answer): Finding | undefined {
  if (answer.redirects.length === 0) return;
  return warning(`${url.href} redirects to ${answer.url.href}`, 'Serve the file in place, which saves a round trip.');
}

/** Judges how the file at `url` was sent, for a page at `page`. */
export function checkHeaders(url: URL, answer: Answer, page: URL | undefined): Finding[] {
  const checks = [checkType, checkCors, checkCaching, checkCompression, checkRedirects];
  return checks.flatMap((check) => check(url, answer, page) ?? []);
}
