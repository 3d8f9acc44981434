// What the library promises in every environment. It is run in Node and in Chromium.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readJson, temporaryFolder } from '../support/folders.js';
import { TINY_MODELS } from '../support/paths.js';
import { describeMessages } from './messages-contract.js';

export const HTML = '<!DOCTYPE html>\n<html><body>Welcome to our shop</body></html>';
export const HELLO = { en: 'Hello, how can I help you?', de: 'Hallo, wie kann ich Ihnen helfen?' };

/** What each scenario gets. It is also sent into pages, so it uses nothing from outside. */
export function makeKit([sotto, models]) {
  const pair = { sourceLanguage: 'en', targetLanguage: 'de', models };
  return {
    ...sotto,
    models,
    pair,
    hello: 'Hello, how can I help you?',
    /** Many batches of sentences, all different. */
    long: Array.from({ length: 1000 }, (_, index) => `I would like ${index} tickets, please.`).join(' '),
    create: (options) => sotto.Translator.create({ ...pair, ...options }),
    failure: (promise) =>
      promise.then(
        () => 'no failure',
        (error) =>
          error instanceof sotto.SottoError ? { code: error.code, name: error.name, message: error.message } : error,
      ),
  };
}

/** `start(folder)` resolves with `run(scenario, argument)`, which calls `scenario(kit, argument)` beside the library. */
export function describeLibrary(start) {
  const run = async (scenario, argument) => (await start(TINY_MODELS))(scenario, argument);

  describe('Translator', () => {
    test('translates, and describes itself', async () => {
      const seen = await run(async ({ create, hello }) => {
        const translator = await create();
        return {
          ...translator,
          text: await translator.translate(hello),
          usage: await translator.measureInputUsage('four'),
        };
      });
      expect(seen).toMatchObject({ sourceLanguage: 'en', targetLanguage: 'de', via: null, text: HELLO.de, usage: 4 });
      expect(seen.inputQuota).toBeGreaterThanOrEqual(20_000);
    });

    test('goes through English, and says so', async () => {
      const seen = await run(async ({ create }, text) => {
        const both = await create({ sourceLanguage: 'DE-at', targetLanguage: 'fr' });
        const first = await create({ sourceLanguage: 'de', targetLanguage: 'en' });
        const second = await create({ targetLanguage: 'fr' });
        const inSteps = await second.translate(await first.translate(text));
        return { via: both.via, atOnce: await both.translate(text), inSteps };
      }, HELLO.de);
      expect(seen).toMatchObject({ via: 'en', atOnce: seen.inSteps });
    });

    test('echoes a text between equal languages', async () => {
      expect(await run(async ({ create, hello }) => (await create({ targetLanguage: 'en' })).translate(hello))).toBe(
        HELLO.en,
      );
    });

    test('streams chunks that add up to the translation', async () => {
      const { chunks, whole } = await run(async ({ create, long }) => {
        const translator = await create();
        const text = long.slice(0, 8000);
        const chunks = [];
        for await (const chunk of translator.translateStreaming(text)) chunks.push(chunk);
        return { chunks, whole: await translator.translate(text) };
      });
      expect(chunks.length).toBeGreaterThan(1);
      expect(chunks.join('')).toBe(whole);
    });

    test('reports progress from 0 to 1, with sizes', async () => {
      const { events, handled } = await run(async ({ create }) => {
        const seen = { events: [], handled: 0 };
        const monitor = (target) => {
          target.ondownloadprogress = () => seen.handled++;
          target.addEventListener('downloadprogress', ({ loaded, total, loadedBytes, totalBytes }) =>
            seen.events.push({ loaded, total, loadedBytes, totalBytes }),
          );
        };
        await create({ sourceLanguage: 'de', targetLanguage: 'fr', monitor });
        return seen;
      });
      const shards = ['tiny-t5', 'tiny-fr'].flatMap((pack) => readJson(TINY_MODELS, pack, 'manifest.json').shards);
      const totalBytes = shards.reduce((sum, { bytes }) => sum + bytes, 0);
      expect(events[0]).toEqual({ loaded: 0, total: 1, loadedBytes: 0, totalBytes });
      expect(events.at(-1)).toEqual({ loaded: 1, total: 1, loadedBytes: totalBytes, totalBytes });
      events.slice(1).forEach(({ loaded }, index) => expect(loaded).toBeGreaterThan(events[index].loaded));
      expect(handled).toBe(events.length);
    });

    test('answers calls that overlap, and a short one does not wait for a long one', async () => {
      const { order, texts } = await run(async ({ create, hello, long }) => {
        const translator = await create();
        const order = [];
        const slow = translator.translate(long).then(() => order.push('long'));
        const texts = await Promise.all(Array.from({ length: 20 }, () => translator.translate(hello)));
        order.push('short');
        await slow;
        return { order, texts };
      });
      expect(order).toEqual(['short', 'long']);
      expect(texts).toEqual(Array(20).fill(HELLO.de));
    });
  });

  describe("the Translator API's specification", () => {
    test('errors have its types, and a text over the limit gives the sizes', async () => {
      const seen = await run(async ({ Translator, create, pair }) => {
        const translator = await create();
        const calls = [
          create({ targetLanguage: undefined }),
          create({ monitor: 'yes' }),
          translator.translate('', { signal: {} }),
          create({ targetLanguage: 'de_DE' }),
          Translator.availability({ ...pair, sourceLanguage: '' }),
          create({ targetLanguage: 'ja' }),
          translator.translate(' '.repeat(translator.inputQuota + 1)),
          translator.measureInputUsage('It is destroyed at once'),
        ];
        translator.destroy();
        const errors = (await Promise.allSettled(calls)).map(({ reason }) => reason);
        const typeOf = (error) => [TypeError, RangeError, DOMException].find((type) => error instanceof type).name;
        const { requested, quota } = errors[6];
        return { types: errors.map((error) => `${typeOf(error)} ${error.name}`), over: requested - quota };
      });
      const types = [
        ...Array(3).fill('TypeError TypeError'),
        ...Array(2).fill('RangeError RangeError'),
        ...['NotSupportedError', 'QuotaExceededError', 'AbortError'].map((name) => `DOMException ${name}`),
      ];
      expect(seen).toEqual({ types, over: 1 });
    });

    test('tags become those that fit best, and no progress follows an abort', async () => {
      const seen = await run(async ({ create, failure }) => {
        const tagsOf = async (sourceLanguage, targetLanguage) => {
          const translator = await create({ sourceLanguage, targetLanguage });
          return `${translator.sourceLanguage} ${translator.targetLanguage}`;
        };
        const tags = [await tagsOf('DE-at', 'fr-CA'), await tagsOf('en-us', 'EN-gb')];
        const controller = new AbortController();
        const progress = [];
        const monitor = (target) =>
          (target.ondownloadprogress = ({ loaded }) => controller.abort(progress.push(loaded)));
        await failure(create({ signal: controller.signal, monitor }));
        return { tags, progress };
      });
      expect(seen).toEqual({ tags: ['de fr', 'en-US en-GB'], progress: [0] });
    });
  });

  describeMessages(run);

  test('a Conversation translates for each side', async () => {
    const seen = await run(async ({ Conversation, create, failure, models }, hello) => {
      const chat = await Conversation.create({ languages: { customer: 'de', agent: 'en' }, models });
      return {
        stranger: await failure(chat.translate({ sender: 'bot', text: hello.en })),
        agent: await chat.translate({ sender: 'agent', text: hello.en }),
        customer: await chat.translate({ sender: 'customer', text: hello.de }),
        english: await (await create({ sourceLanguage: 'de', targetLanguage: 'en' })).translate(hello.de),
      };
    }, HELLO);
    expect(seen.stranger).toMatchObject({ code: 'invalid-argument', message: expect.stringContaining('sender') });
    expect(seen.agent).toMatchObject({ text: HELLO.de, warnings: [], alternatives: [], via: null });
    expect(seen.agent.confidence).toBeGreaterThan(0.5);
    expect(seen.agent.confidence).toBeLessThanOrEqual(1);
    expect(seen.customer.text).toBe(seen.english);
    expect(seen.english).toMatch(/help/);
  });

  describe('aborting and destroying', () => {
    test("an aborted call rejects with the signal's reason, and the next one works", async () => {
      const seen = await run(async ({ create, failure, hello, long }) => {
        const translator = await create();
        const controller = new AbortController();
        const { signal } = controller;
        const running = failure(translator.translate(long, { signal }));
        const reader = translator.translateStreaming(long, { signal }).getReader();
        await reader.read();
        controller.abort('enough');
        await translator.translateStreaming(long).cancel();
        const late = [
          translator.translate(hello, { signal }),
          translator.measureInputUsage('', { signal }),
          create({ signal }),
        ];
        const reasons = await Promise.all([running, failure(reader.closed), ...late.map(failure)]);
        return [...reasons, await translator.translate(hello)];
      });
      expect(seen).toEqual([...Array(5).fill('enough'), HELLO.de]);
    });

    test("create's signal stops the creation, or later destroys the instance", async () => {
      const seen = await run(async ({ create, failure, hello }) => {
        const [early, late] = [new AbortController(), new AbortController()];
        const monitor = (target) => (target.ondownloadprogress = () => early.abort('early'));
        const stopped = await failure(create({ signal: early.signal, monitor }));
        const translator = await create({ signal: late.signal });
        const text = await translator.translate(hello);
        late.abort('late');
        return [stopped, text, await failure(translator.translate(hello))];
      });
      expect(seen).toEqual(['early', HELLO.de, 'late']);
    });

    test('destroy rejects running and later calls, and frees only what nobody else uses', async () => {
      const seen = await run(async ({ create, failure, hello, long }) => {
        const [kept, destroyed] = await Promise.all([create(), create({ sourceLanguage: 'de', targetLanguage: 'fr' })]);
        const before = (await kept.inspect()).packs.sort();
        const running = failure(destroyed.translate(long));
        destroyed.destroy();
        destroyed.destroy();
        const errors = [await running, await failure(destroyed.translate(hello))];
        return { before, errors, after: (await kept.inspect()).packs, text: await kept.translate(hello) };
      });
      const error = { code: 'destroyed', name: 'AbortError' };
      expect(seen).toMatchObject({
        before: ['tiny-fr', 'tiny-t5'],
        errors: [error, error],
        after: ['tiny-t5'],
        text: HELLO.de,
      });
    });

    test('memory stays flat over rounds of create, abort, fail and destroy', async () => {
      const [early, late] = await run(async ({ create, failure, hello, long }) => {
        const kept = await create();
        // The engine compiles a pattern when it first needs it, and how far a stopped job gets is chance.
        const whole = await create({ targetLanguage: 'fr', glossary: ['Acme'] });
        await whole.translate(long);
        whole.destroy();
        const sizes = [];
        for (let round = 1; round <= 60; round++) {
          const glossary = ['Acme'];
          const translator = await create({ targetLanguage: 'fr', glossary });
          const stopped = failure(translator.translate(long));
          await translator.translate(hello);
          await failure(create({ targetLanguage: 'xx', glossary }));
          translator.destroy();
          await stopped;
          if (round !== 10 && round !== 60) continue;
          // The stopped job ends at its next pause, which comes before this one's.
          await kept.translate(long.slice(0, 8000));
          sizes.push((await kept.inspect()).allocatedBytes);
        }
        return sizes;
      });
      expect(early).toBeGreaterThan(0);
      // The allocator's padding varies with the order of requests. Its least block, lost in each round, would show.
      expect(late - early).toBeLessThan(50 * 16);
    });
  });

  describe('bad input', () => {
    test('an unknown pair is named, and the next call works', async () => {
      const seen = await run(async ({ Translator, create, failure, hello, pair }) => ({
        error: await failure(create({ targetLanguage: 'ja' })),
        availability: await Translator.availability({ ...pair, targetLanguage: 'ja' }),
        text: await (await create()).translate(hello),
      }));
      const error = { code: 'unknown-pair', name: 'NotSupportedError', message: expect.stringMatching(/\bja\b/) };
      expect(seen).toEqual({ error, availability: 'unavailable', text: HELLO.de });
    });

    test('a text over the limit is refused before the engine is asked, and one at the limit is taken', async () => {
      const seen = await run(async ({ create, failure, hello }) => {
        const translator = await create();
        const atLimit = hello.padEnd(translator.inputQuota);
        const earlier = translator.translate(atLimit);
        const error = await Promise.race([earlier, failure(translator.translate(`${atLimit}.`))]);
        const streamed = await failure(translator.translateStreaming(`${atLimit}.`).getReader().read());
        return {
          error,
          streamed,
          limit: translator.inputQuota,
          texts: [await earlier, await translator.translate(hello)],
        };
      });
      const error = { code: 'too-long', name: 'QuotaExceededError', message: expect.stringContaining(`${seen.limit}`) };
      expect(seen).toMatchObject({ error, streamed: error });
      expect(seen.texts.map((text) => text.trim())).toEqual([HELLO.de, HELLO.de]);
    });

    test('arguments of the wrong type are refused', async () => {
      const { errors, text } = await run(async ({ Translator, Conversation, create, failure, hello, models }) => {
        const translator = await create();
        const calls = [
          ...[undefined, null, 7, ['text']].map((value) => translator.translate(value)),
          translator.measureInputUsage(7),
          Translator.create(),
          Translator.availability({ sourceLanguage: 'en' }),
          ...[{ sourceLanguage: 7 }, { models: 7 }, { models: 'http://' }, { simd: 'fast' }].map(create),
          Conversation.create({ models }),
          Conversation.create({ models, languages: { customer: 'de' } }),
        ];
        return { errors: await Promise.all(calls.map(failure)), text: await translator.translate(hello) };
      });
      for (const error of errors) expect(error).toMatchObject({ code: 'invalid-argument', name: 'TypeError' });
      expect(text).toBe(HELLO.de);
    });

    test('blank text comes back as it is', async () => {
      const texts = [
        '',
        ' ',
        ' \n\t\r\n ',
        '\u00a0\u3000',
        ...Array.from({ length: 32 }, (_, code) => String.fromCharCode(code)),
      ];
      const translate = async ({ create }, texts) => {
        const translator = await create();
        return Promise.all(texts.map((text) => translator.translate(text)));
      };
      expect(await run(translate, texts)).toEqual(texts);
    });

    test('any string, with lone surrogates and NUL, gives a well-formed one', async () => {
      const unit = fc.oneof(
        fc.constantFrom('\0', '\ud83d', '\ude00', '\ufeff', '\n', '. ', ' ', 'Hello', '</s>', '😀'),
        fc.string({ unit: 'binary', maxLength: 3 }),
      );
      const texts = [
        '\ud83d',
        'Hello\0you',
        ...fc.sample(fc.string({ unit, maxLength: 12 }), { seed: 1, numRuns: 100 }),
      ];
      // JSON carries lone surrogates into a page unchanged.
      const seen = await run(async ({ create, hello }, json) => {
        const translator = await create();
        const results = await Promise.all(JSON.parse(json).map((text) => translator.translate(text)));
        return [results.filter((result) => result.isWellFormed()).length, await translator.translate(hello)];
      }, JSON.stringify(texts));
      expect(seen).toEqual([texts.length, HELLO.de]);
    });
  });

  describe('a bad file gives an error that names it, and the repaired one works', () => {
    const changeJson = (change) => (bytes) => {
      const json = JSON.parse(bytes);
      change(json);
      return JSON.stringify(json);
    };
    const flipBit = (bytes) => bytes.map((byte, index) => (index === bytes.length >> 1 ? byte ^ 1 : byte));
    const remove = () => undefined;
    const cut = (bytes) => bytes.subarray(0, bytes.length >> 1);

    test.each([
      ['shard', 'missing', remove, 'missing-file', /missing/],
      ['shard', 'truncated', cut, 'damaged-file', /truncated/],
      ['shard', 'empty', () => '', 'damaged-file', /truncated/],
      ['shard', 'altered', flipBit, 'damaged-file', /SHA-256/],
      ['shard', 'oversized', (bytes) => Buffer.concat([bytes, bytes]), 'damaged-file', /larger/],
      ['shard', 'an HTML page', () => HTML, 'html-page', /HTML/],
      ['manifest', 'missing', remove, 'missing-file', /missing/],
      ['manifest', 'truncated', cut, 'invalid-pack', /JSON/],
      ['manifest', 'an HTML page', () => HTML, 'html-page', /HTML/],
      ['manifest', 'newer', changeJson((json) => (json.format = 99)), 'invalid-pack', /99/],
      ['manifest', 'absurd', changeJson((json) => (json.shards[0].bytes = 1e15)), 'invalid-pack', /bytes/],
      ['manifest', 'negative', changeJson((json) => (json.shards[0].bytes = -1)), 'invalid-pack', /bytes/],
      ['index', 'missing', remove, 'missing-file', /missing/],
      ['index', 'an HTML page', () => HTML, 'html-page', /HTML/],
      ['index', 'newer', changeJson((json) => (json.format = 99)), 'invalid-pack', /99/],
    ])('the %s is %s', async (kind, _, damage, code, cause) => {
      const models = temporaryFolder(TINY_MODELS);
      const shard = `tiny-t5/${readJson(models, 'tiny-t5/manifest.json').shards[0].file}`;
      const file = { shard, manifest: 'tiny-t5/manifest.json', index: 'index.json' }[kind];
      const runHere = await start(models);
      // Another instance keeps the engine alive, so that the retry meets whatever the failure left in it.
      await runHere(async ({ create }) => void (await create({ targetLanguage: 'fr' })));

      const original = readFileSync(join(models, file));
      const damaged = damage(original);
      if (damaged === undefined) rmSync(join(models, file));
      else writeFileSync(join(models, file), damaged);
      const error = await runHere(({ create, failure }) => failure(create()));
      expect(error).toMatchObject({ code, message: expect.stringMatching(cause) });
      expect(error.message).toContain(file);

      writeFileSync(join(models, file), original);
      expect(await runHere(async ({ create, hello }) => (await create()).translate(hello))).toBe(HELLO.de);
    });
  });
}
