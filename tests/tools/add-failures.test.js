// Each failure must name the file and the cause, and leave the installed packs as they were, to the byte.
import { existsSync, readdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { dropOnceStored } from '../support/dropped-download.js';
import { snapshot, temporaryFolder } from '../support/folders.js';
import { CLI, FIXTURES, TINY_MODELS } from '../support/paths.js';
import { runSotto, sotto } from '../support/sotto-command.js';
import { startHub } from '../support/stand-in-hub.js';
import { firefoxFiles, gzip, startRegistry } from '../support/stand-in-registry.js';

const [MODEL, VOCABULARY, SHORTLIST] = ['model.enfr.intgemm.alphas.bin', 'vocab.enfr.spm', 'lex.50.50.enfr.s2t.bin'];
const FILES = firefoxFiles('en-fr');

const half = (bytes) => bytes.subarray(0, bytes.length >> 1);
const replaced = (bytes, text, other) => Buffer.from(bytes.toString('latin1').replace(text, other), 'latin1');
/** Gzip files can be joined. This one unpacks to 4 GiB. */
const BOMB = Buffer.concat(Array(1024).fill(gzip(Buffer.alloc(4 << 20))));

async function expectFailure(models, args, options, file, cause) {
  const before = snapshot(models);
  const { status, stderr } = await runSotto(['add', ...args, '--models', models], options);
  expect(stderr).toContain(file);
  expect(stderr).toMatch(cause);
  expect(status).toBe(1);
  expect(snapshot(models)).toEqual(before);
}

describe('of the second direction, while a language is updated', () => {
  async function setUp() {
    const registry = await startRegistry(['fr-en', 'en-fr']);
    const models = temporaryFolder();
    await sotto(['add', 'fr', '--models', models], { env: registry.env });
    registry.publish('fr-en', { run: 'new' });
    const publish = (files) => registry.publish('en-fr', { run: 'new', files: { ...FILES, ...files } });
    publish();
    const path = (name) => `models/en-fr/base-memory_new/exported/${name}.gz`;
    const fails = (file, cause, launcher) =>
      expectFailure(models, ['fr'], { env: registry.env, launcher }, file, cause);
    return { registry, models, publish, path, fails };
  }

  test.each([
    ['a truncated download', MODEL, half(gzip(FILES[MODEL])), /gzip file is truncated/],
    ['a model under its listed size', MODEL, gzip(half(FILES[MODEL])), /has \d+ bytes, but the registry lists/],
    ['a model over its listed size', MODEL, BOMB, new RegExp(`too large: the limit is ${FILES[MODEL].length} bytes`)],
    ['a gzip bomb with no listed size', SHORTLIST, BOMB, /too large/],
    ['a wrong hash', MODEL, gzip(Buffer.from(FILES[MODEL]).reverse()), /hash is not the one/],
    ['a web page', VOCABULARY, Buffer.from('<html>Log in</html>'), /not a SentencePiece model/],
    ['a missing file', VOCABULARY, undefined, /404/],
  ])('%s', async (_, name, bytes, cause) => {
    const { registry, path, fails } = await setUp();
    registry.objects.set(path(name), bytes);
    await fails(path(name), cause);
  });

  test('an unsupported model with the right hash', async () => {
    const { publish, path, fails } = await setUp();
    publish({ [MODEL]: replaced(FILES[MODEL], 'dec-cell: ssru', 'dec-cell: lstm') });
    await fails(path(MODEL), /'dec-cell: lstm' is unsupported/);
  });

  const drop = ({ status, headers, body }, response) => {
    response.writeHead(status, headers).write(body.subarray(0, 10_000), () => response.socket.end());
  };

  test('a connection that keeps dropping', async () => {
    const { registry, path, fails } = await setUp();
    registry.fault(/model\.enfr/, drop);
    await fails(path(MODEL), /connection failed/);
  });

  test.each([
    ['resumes', 206],
    ['cannot resume', 200],
  ])('but not a connection that drops once, with a server that %s', async (_, status) => {
    const { registry, models, path } = await setUp();
    const dropOnce = ({ headers, body }, response) =>
      dropOnceStored(response.writeHead(200, headers), body.subarray(0, 10_000), models);
    const faults = [
      dropOnce,
      (answer) => (status === 206 ? answer : { status, headers: {}, body: gzip(FILES[MODEL]) }),
    ];
    registry.fault(/model\.enfr/, (...args) => faults.shift()(...args));
    await sotto(['add', 'fr', '--models', models], { env: registry.env });
    const answers = registry.requests.filter((request) => request.path.endsWith(path(MODEL)));
    expect(answers.map((request) => request.status)).toEqual([undefined, status]);
  });

  test('a download that cannot be written', async () => {
    const { fails } = await setUp();
    const launcher = ['sh', '-c', 'ulimit -f 50; exec "$@"', 'sh', process.execPath, CLI];
    await fails('model.fren.intgemm.alphas.bin.gz', /could not be written: EFBIG/, launcher);
  });

  test.runIf(existsSync('/dev/full'))('a disk that fills at the last file', async () => {
    const { registry, models, fails } = await setUp();
    registry.fault(/vocab\.enfr/, () => {
      const staging = readdirSync(models).find((name) => name.startsWith('.sotto-staging'));
      symlinkSync('/dev/full', join(models, staging, 'firefox-en-fr/pack/source.json'));
      return {};
    });
    await fails('source.json', /no space left on device/);
  });
});

describe('of a local file', () => {
  const firefox = () => temporaryFolder(join(FIXTURES, 'tiny-ssru-en-fr'));
  const fails = (folder, file, cause) =>
    expectFailure(temporaryFolder(TINY_MODELS), [folder, '--name', 'tiny-fr'], {}, file, cause);

  test.each([
    ['a truncated model', MODEL, half(FILES[MODEL]), /truncated/],
    ['a truncated model in a whole gzip file', `${MODEL}.gz`, gzip(half(FILES[MODEL])), /truncated/],
    ['a truncated gzip file', `${VOCABULARY}.gz`, half(gzip(FILES[VOCABULARY])), /gzip file is truncated/],
    ['a truncated shortlist', SHORTLIST, half(FILES[SHORTLIST]), /truncated/],
    ['a gzip bomb', `${MODEL}.gz`, BOMB, /too large/],
    ['a file of another kind', MODEL, Buffer.from('PK and then other things'), /unsupported/],
    ['a Git LFS pointer', `${MODEL}.gz`, Buffer.from('version https://git-lfs.github.com/spec/v1\n'), /git lfs pull/],
  ])('%s', async (_, name, bytes, cause) => {
    const folder = temporaryFolder();
    for (const [other, whole] of Object.entries(FILES)) {
      if (!name.startsWith(other)) writeFileSync(join(folder, other), whole);
    }
    writeFileSync(join(folder, name), bytes);
    await fails(folder, `${join(folder, name)}: `, cause);
  });

  test('an oversized model', async () => {
    const folder = firefox();
    truncateSync(join(folder, MODEL), 2 ** 32);
    await fails(folder, join(folder, MODEL), /too large/);
  });
});

describe.each(['zip', 'legacy'])('a hub with only a pytorch_model.bin in the %s form', (form) => {
  const WEIGHTS = 'pytorch_model.bin';

  async function setUp() {
    const folder = join(FIXTURES, 'checkpoints', form);
    const files = Object.fromEntries(readdirSync(folder).map((file) => [file, readFileSync(join(folder, file))]));
    const hub = await startHub('shop/marian', files);
    onTestFinished(hub.close);
    const models = temporaryFolder();
    await sotto(['add', 'shop/marian', '--models', models], { env: hub.env });
    return { hub, models, files };
  }

  test('gives the shards that safetensors give', async () => {
    const { models } = await setUp();
    await sotto(['add', join(FIXTURES, 'checkpoints/float32'), '--models', models]);
    const shards = (name) => readdirSync(join(models, name)).filter((file) => file.endsWith('.bin'));
    expect(shards('marian')).toHaveLength(1);
    expect(shards('marian')).toEqual(shards('float32'));
  });

  test('is refused if its pickle names anything but tensors, or is truncated', async () => {
    const { hub, models, files } = await setUp();
    const whole = files[WEIGHTS];
    const fails = (cause) => expectFailure(models, ['shop/marian'], { env: hub.env }, WEIGHTS, cause);
    files[WEIGHTS] = replaced(whole, 'collections\nOrderedDict', 'collections\ndefaultdict');
    await fails(/names "collections\.defaultdict", which is not a tensor/);
    files[WEIGHTS] = half(whole);
    await fails(/truncated/);
  });
});
