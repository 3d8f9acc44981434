import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';

function describeFile([path, bytes]) {
  const size = bytes.length;
  const oid = createHash('sha1').update(`blob ${size}\0`).update(bytes).digest('hex');
  const isLarge = /\.(safetensors|bin|h5)$/.test(path);
  const lfs = isLarge ? { oid: createHash('sha256').update(bytes).digest('hex'), size } : undefined;
  return { type: 'file', path, size, oid, lfs };
}

/**
 * The two routes of Hugging Face that `sotto add` uses, for one repository. `files` maps a path to its bytes.
 * `downloads` logs `{ path, start }`. `hub.intercept(path, body, response)` returns true if it has sent the body itself.
 */
export async function startHub(repo, files, token) {
  const hub = { files, downloads: [], intercept: undefined };
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const path = pathname.replace(`/${repo}/resolve/main/`, '');
    const answer = (status, json) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json));
    if (token && request.headers.authorization !== `Bearer ${token}`) return answer(401, { error: 'Invalid token' });
    if (pathname === `/api/models/${repo}/tree/main`) return answer(200, Object.entries(files).map(describeFile));
    if (!files[path]) return answer(404, { error: 'Repository not found' });

    const size = files[path].length;
    const [start = 0, end = size - 1] = request.headers.range?.match(/\d+/g).map(Number) ?? [];
    const body = files[path].subarray(start, end + 1);
    response.writeHead(request.headers.range ? 206 : 200, {
      'content-length': body.length,
      'content-range': `bytes ${start}-${end}/${size}`,
    });
    hub.downloads.push({ path, start });
    if (!hub.intercept?.(path, body, response)) response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  hub.env = { HF_ENDPOINT: `http://127.0.0.1:${server.address().port}`, HF_TOKEN: token ?? '' };
  hub.close = () => server.close().closeAllConnections();
  return hub;
}
