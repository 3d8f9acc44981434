import { once } from 'node:events';
import { statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename } from 'node:path';
import serveStatic from 'serve-static';
import { SHARD_NAME } from '../../../web/src/host/model-folder.js';
import { CHUNK_NAME } from '../site-files.js';
import { parse, requireInteger, requireOne } from '../usage.js';

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parse(args, { port: { type: 'string', default: '8080' } });
  const folder = requireOne(positionals, 'folder to serve');
  const port = requireInteger(values.port, '--port', 0, 65535);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${folder} is not a folder`);

  const serveFile = serveStatic(folder, {
    // Shards and chunks are named by their content. Any other file may change, and is revalidated.
    setHeaders(response, path) {
      const neverChanges = [SHARD_NAME, CHUNK_NAME].some((name) => name.test(basename(path)));
      response.setHeader('cache-control', neverChanges ? 'max-age=31536000, immutable' : 'no-cache');
    },
  });
  const server = createServer((request, response) => {
    serveFile(request, response, (error) => {
      if (response.headersSent) return void response.destroy();
      response.writeHead(error ? 500 : 404, { 'content-type': 'text/plain' }).end(error?.message ?? 'Not found');
    });
  });
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    throw new Error(`Port ${port} cannot be used. Choose another with --port`, { cause: error });
  });
  console.log(`Serving ${folder} at http://localhost:${(server.address() as AddressInfo).port}/`);
}
