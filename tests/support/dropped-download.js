import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { PATIENCE } from './patience.js';

const sizesIn = (folder) => readdirSync(folder, { recursive: true }).map((path) => statSync(join(folder, path)).size);

/** Sends `part` of a body, and hangs up once `sotto add` has stored that much in `models`. Sooner, it might store none. */
export async function dropOnceStored(response, part, models) {
  response.write(part);
  await vi.waitUntil(() => sizesIn(models).includes(part.length), PATIENCE);
  response.socket.end();
}
