import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { sourcesOf, transportOf } from '../support/bundle.js';
import { DIST } from '../support/paths.js';

const web = join(DIST, 'web');
/** It is loaded on demand, and has a limit of its own. */
const DETECTOR = 'language-detector.js';
/** No visit on the CPU loads it. */
const GPU = 'gpu.js';
const allScripts = readdirSync(web).filter((file) => file.endsWith('.js') && ![DETECTOR, GPU].includes(file));

const gzippedSize = (files) => files.reduce((sum, file) => sum + gzipSync(readFileSync(join(web, file))).length, 0);

/** A visit loads the words of the shopper's language and of the shop's, so the two largest of these count. */
const words = allScripts
  .filter((script) => /^[^,]*widget\/words\/\w\w\.ts$/.test(sourcesOf(script).join()))
  .sort((one, other) => gzippedSize([other]) - gzippedSize([one]));
const scripts = allScripts.filter((script) => !words.slice(2).includes(script));

test('no file is over 20 MB, which some static hosts refuse', () => {
  expect(readdirSync(web).filter((file) => statSync(join(web, file)).size > 20_000_000)).toEqual([]);
});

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
