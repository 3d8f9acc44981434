import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { DIST } from '../support/paths.js';

const web = join(DIST, 'web');
const scripts = readdirSync(web).filter((file) => file.endsWith('.js'));

test.each(['relaxed', 'plain'])('all scripts and the %s engine are at most 500 kB gzipped', (simd) => {
  expect(scripts).toEqual(expect.arrayContaining(['sotto.js', 'worker.js']));
  const sizes = [...scripts, `engine-${simd}.wasm`].map((file) => gzipSync(readFileSync(join(web, file))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(500_000);
});
