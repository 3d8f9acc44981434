import { readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { dropOnceStored } from '../support/dropped-download.js';
import { packNames, readJson, snapshot, temporaryFolder } from '../support/folders.js';
import { CLI, FIXTURES, TINY_MODELS } from '../support/paths.js';
import { PATIENCE } from '../support/patience.js';
import { runSotto, sotto, startSotto } from '../support/sotto-command.js';
import { startHub } from '../support/stand-in-hub.js';
import { startRegistry } from '../support/stand-in-registry.js';

const TINY = join(FIXTURES, 'tiny-t5');
const WEIGHTS = 'model.safetensors';
const greet = (models) =>
  sotto(['translate', '--from', 'en', '--to', 'de', '--models', models, 'Hello, how can I help you?']);
const GREETING = 'Hallo, wie kann ich Ihnen helfen?\n';

describe('from a folder', () => {
  test('makes a pack that is listed and translates, and a second time changes nothing', async () => {
    const models = join(temporaryFolder(), 'new folder');
    const { env } = await startRegistry([]);
    const list = () => sotto(['models', '--models', models], { env });
    expect(await list()).toContain('no packs');
    await sotto(['add', TINY, '--models', models, '--licence', 'CC0-1.0']);
    expect(await list()).toMatch(/^tiny-t5 +[\d.]+ MB +CC0-1\.0 .*en>de/m);
    expect(await greet(models)).toBe(GREETING);
    const before = snapshot(models);
    expect(await sotto(['add', TINY, '--models', models, '--licence', 'CC0-1.0'])).toContain('already');
    expect(snapshot(models)).toEqual(before);
  });

  test('replaces a pack of the same name, and leaves none of its shards', async () => {
    const models = temporaryFolder(TINY_MODELS);
    await sotto(['add', join(FIXTURES, 'tiny-flan-t5'), '--name', 'tiny-t5', '--models', models]);
    const { shards } = readJson(models, 'tiny-t5/manifest.json');
    expect(shards).not.toEqual(readJson(TINY_MODELS, 'tiny-t5/manifest.json').shards);
    expect(readdirSync(join(models, 'tiny-t5')).sort()).toEqual(
      [...shards.map(({ file }) => file), 'manifest.json'].sort(),
    );
    expect(packNames(models)).toEqual(['tiny-fr', 'tiny-t5']);
  });

  test('several at once all reach the index', async () => {
    const models = temporaryFolder();
    await Promise.all(['a', 'b', 'c'].map((name) => sotto(['add', TINY, '--name', name, '--models', models])));
    expect(packNames(models)).toEqual(['a', 'b', 'c']);
  });

  test('a truncated file is named, and the installed packs stay as they were', async () => {
    const [model, models] = [temporaryFolder(TINY), temporaryFolder(TINY_MODELS)];
    truncateSync(join(model, WEIGHTS), 100_000);
    const before = snapshot(models);
    const result = await runSotto(['add', model, '--name', 'tiny-t5', '--models', models]);
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(WEIGHTS) });
    expect(snapshot(models)).toEqual(before);
  });

  test('a file that cannot be written is named, and the installed packs stay as they were', async () => {
    const models = temporaryFolder(TINY_MODELS);
    const before = snapshot(models);
    const launcher = ['sh', '-c', 'ulimit -f 100; exec "$@"', 'sh', process.execPath, CLI];
    const result = await runSotto(['add', TINY, '--models', models], { launcher });
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/\.bin could not be written: EFBIG/) });
    expect(snapshot(models)).toEqual(before);
  });

  test.each([
    [['./no-such-folder'], /neither a folder nor/],
    [[TINY, '--name', '../up'], /cannot name a pack/],
    [[TINY, '--from', 'en'], /both --from and --to/],
    [[TINY, '--from', 'en', '--to', 'pt_BR'], /not a language tag/],
    [[], /Name one model/],
  ])('refuses %j', async (args, message) => {
    const models = temporaryFolder();
    const { status, stderr } = await runSotto(['add', ...args, '--models', models]);
    expect(status).toBeGreaterThan(0);
    expect(stderr).toMatch(message);
    expect(snapshot(models)).toEqual({});
  });
});

describe('from a hub', () => {
  async function setUp(token) {
    const files = Object.fromEntries(readdirSync(TINY).map((file) => [file, readFileSync(join(TINY, file))]));
    for (const unread of ['pytorch_model.bin', 'tf_model.h5', 'tokenizer.json']) files[unread] = Buffer.from('unread');
    const hub = await startHub('shop/chat', files, token);
    onTestFinished(hub.close);
    const models = temporaryFolder();
    const args = ['add', 'shop/chat', '--models', models];
    return { hub, models, args, add: (env) => runSotto(args, { env: { ...hub.env, ...env } }) };
  }
  const drop = (body, response) => response.write(body.subarray(0, 100_000), () => response.socket.end());

  test('fetches only what the importer reads, and only when something has changed', async () => {
    const { hub, models, add } = await setUp();
    const downloaded = () =>
      hub.downloads
        .splice(0)
        .map(({ path }) => path)
        .sort();
    expect(await add()).toMatchObject({ status: 0 });
    expect(downloaded()).toEqual(['README.md', 'config.json', WEIGHTS, 'spiece.model', 'tokenizer_config.json']);
    expect(await greet(models)).toBe(GREETING);

    const before = snapshot(models);
    expect(await add()).toMatchObject({ status: 0, stdout: expect.stringContaining('already') });
    expect(downloaded()).toEqual([]);
    expect(snapshot(models)).toEqual(before);

    hub.files['README.md'] = Buffer.from('---\nlicense: mit\n---\n');
    await add();
    expect(readJson(models, 'chat/manifest.json').licence).toMatch(/^mit$/i);
  });

  test('repairs a damaged pack', async () => {
    const { models, add } = await setUp();
    await add();
    writeFileSync(join(models, 'chat', readJson(models, 'chat/manifest.json').shards[0].file), 'damaged');
    await add();
    expect(await greet(models)).toBe(GREETING);
    rmSync(join(models, 'index.json'));
    await add();
    expect(await greet(models)).toBe(GREETING);
  });

  test('keeps an installed pack when the hub is out of reach', async () => {
    const { hub, add } = await setUp();
    await add();
    hub.close();
    expect(await add()).toMatchObject({ status: 0, stderr: expect.stringContaining('ECONNREFUSED') });
  });

  test('sends the token, and says when one may be needed', async () => {
    const { add } = await setUp('hf_secret');
    expect(await add({ HF_TOKEN: '' })).toMatchObject({ status: 1, stderr: expect.stringContaining('HF_TOKEN') });
    expect(await add()).toMatchObject({ status: 0 });
  });

  test('goes on where a dropped connection ended', async () => {
    const { hub, models, add } = await setUp();
    let drops = 1;
    hub.intercept = (path, body, response) =>
      path === WEIGHTS && drops-- > 0 && dropOnceStored(response, body.subarray(0, 100_000), models);
    expect(await add()).toMatchObject({ status: 0 });
    expect(hub.downloads.filter(({ path }) => path === WEIGHTS).map(({ start }) => start > 0)).toEqual([false, true]);
    expect(await greet(models)).toBe(GREETING);
  });

  test.each([
    ['a connection that keeps dropping', drop, /connection/],
    ['a wrong hash', (body, response) => response.end(Buffer.from(body).reverse()), /hash/],
  ])('gives up on %s, names the file, and leaves nothing', async (_, send, cause) => {
    const { hub, models, add } = await setUp();
    hub.intercept = (path, body, response) => path === WEIGHTS && (send(body, response), true);
    const { status, stderr } = await add();
    expect(status).toBe(1);
    expect(stderr).toContain(WEIGHTS);
    expect(stderr).toMatch(cause);
    expect(snapshot(models)).toEqual({});
  });

  test('leaves nothing after Ctrl-C, and clears up after an earlier kill', async () => {
    const { hub, models, args } = await setUp();
    hub.intercept = (path) => path === WEIGHTS;
    const interrupt = async (signal) => {
      hub.downloads.length = 0;
      const { child, done } = startSotto(args, { env: hub.env });
      await vi.waitUntil(() => hub.downloads.some(({ path }) => path === WEIGHTS), PATIENCE);
      child.kill(signal);
      return done;
    };
    await interrupt('SIGKILL');
    expect(readdirSync(models)).toHaveLength(1);
    expect(await interrupt('SIGINT')).toMatchObject({ status: 130 });
    expect(snapshot(models)).toEqual({});
  });
});
