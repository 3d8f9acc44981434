import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readJson } from '../support/folders.js';
import { DIST } from '../support/paths.js';

const web = join(DIST, 'web');
/** Most visits never load it. */
const DETECTOR = 'language-detector.js';
const scripts = readdirSync(web).filter((file) => file.endsWith('.js') && file !== DETECTOR);

const gzippedSize = (files) => files.reduce((sum, file) => sum + gzipSync(readFileSync(join(web, file))).length, 0);

/** The transport that a script belongs to, if any. A shop loads only one. */
const transportOf = (script) => /src\/transports\/(\w+)\//.exec(readJson(web, `${script}.map`).sources.join())?.[1];

test('the language detector is at most 300 kB gzipped', () => {
  expect(gzippedSize([DETECTOR])).toBeLessThanOrEqual(300_000);
});

test.each(['relaxed', 'plain'])(
  'the %s engine, the scripts and any one transport are at most 500 kB gzipped',
  (simd) => {
    expect(scripts).toEqual(expect.arrayContaining(['sotto.js', 'worker.js', 'glossary-reader.js']));
    for (const transport of new Set(scripts.map(transportOf))) {
      const loaded = scripts.filter((script) => [undefined, transport].includes(transportOf(script)));
      expect(gzippedSize([...loaded, `engine-${simd}.wasm`]), transport).toBeLessThanOrEqual(500_000);
    }
  },
);
