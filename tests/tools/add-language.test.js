import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packNames, readJson, snapshot, temporaryFolder } from '../support/folders.js';
import { CLI, FIXTURES, TINY_MODELS } from '../support/paths.js';
import { fromJsonl, runSotto, sotto, toJsonl } from '../support/sotto-command.js';
import { firefoxFiles, startRegistry } from '../support/stand-in-registry.js';

const FRENCH = 'Bonjour, comment puis-je vous aider ?';
const ENGLISH = 'Hello, how can I help you?';
const GERMAN = 'Hallo, wie kann ich Ihnen helfen?';

async function setUp(pairs) {
  const registry = await startRegistry(pairs);
  const [models, cwd] = [temporaryFolder(), temporaryFolder()];
  const run = (...args) => runSotto([...args, '--models', models], { env: registry.env, cwd });
  const translate = async (from, to, text) => (await run('translate', '--from', from, '--to', to, text)).stdout.trim();
  /** Lists the French fixture under any pair. */
  const offer = (pair, options) => registry.publish(pair, { files: firefoxFiles('fr-en'), ...options });
  const tiers = () =>
    packNames(models).map((name) => readJson(models, name, 'manifest.json').credit.match(/\((.+?),/)[1]);
  return { registry, models, cwd, run, translate, offer, tiers };
}

describe('add LANGUAGE', () => {
  test('installs both directions with licence and credit, and a second time only reads the list', async () => {
    const { registry, models, run, translate } = await setUp();
    expect(await run('add', 'fr')).toMatchObject({ status: 0 });
    expect(packNames(models)).toEqual(['firefox-en-fr', 'firefox-fr-en']);
    expect([await translate('fr', 'en', FRENCH), await translate('en', 'fr', ENGLISH)]).toEqual([ENGLISH, FRENCH]);
    const { licence, credit } = readJson(models, 'firefox-fr-en/manifest.json');
    expect(licence).toBe('MPL-2.0');
    expect(credit).toContain("Mozilla's Firefox Translations");
    expect(credit).toContain(`${registry.url}/bucket/models/fr-en/`);

    const before = snapshot(models);
    expect(registry.downloads()).toHaveLength(6);
    expect(await run('add', 'FR-ca')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/already.*\n.*already/),
    });
    expect(registry.downloads()).toEqual([]);

    await registry.close();
    expect(await run('add', 'fr')).toMatchObject({ status: 0, stderr: expect.stringContaining('ECONNREFUSED') });
    expect(await run('add', 'de')).toMatchObject({ status: 1, stderr: expect.stringContaining(registry.address) });
    expect(snapshot(models)).toEqual(before);
  });

  test('fetches only the direction that was retrained, or whose pack is damaged', async () => {
    const { registry, models, run, translate } = await setUp();
    const pairsFetched = async () => {
      await run('add', 'fr');
      return [...new Set(registry.downloads().map((path) => path.split('/')[3]))];
    };
    await pairsFetched();
    registry.publish('en-fr', { run: 'retrained' });
    expect(await pairsFetched()).toEqual(['en-fr']);
    writeFileSync(join(models, 'firefox-fr-en', readJson(models, 'firefox-fr-en/manifest.json').shards[0].file), '');
    expect(await pairsFetched()).toEqual(['fr-en']);
    expect(await translate('fr', 'en', FRENCH)).toBe(ENGLISH);
  });

  test('two languages reach each other through English, and translate says so', async () => {
    const { models, run } = await setUp();
    await run('add', 'fr');
    await run('add', 'DE');
    expect(await run('translate', '--from', 'fr', '--to', 'de', FRENCH)).toMatchObject({
      stdout: `${GERMAN}\n`,
      stderr: expect.stringContaining('via en'),
    });
    const input = toJsonl([
      { source_lang: 'fr', target_lang: 'de', source: FRENCH },
      { source_lang: 'de', target_lang: 'en', source: 'Vielen Dank.' },
    ]);
    const rows = fromJsonl(await sotto(['translate', '--jsonl', '--models', models], { input }));
    expect(rows.map(({ translation, via }) => [translation, via])).toEqual([
      [GERMAN, 'en'],
      ['Thank you.', undefined],
    ]);
  });

  test.each([
    ['pt-BR', 'pt'],
    ['zh-Hant', 'zh-Hant'],
    ['zh_TW', 'zh-Hant'],
    ['zh-CN', 'zh'],
    ['no', 'nb'],
    ['hr', 'hr'],
  ])('%s installs %s, and is found again by translate', async (tag, installed) => {
    const { models, run, translate, offer } = await setUp([]);
    for (const code of ['pt', 'zh', 'zh_hant', 'nb', 'nn', 'hbs']) offer(`${code}-en`);
    const { stderr } = await run('add', tag);
    expect(stderr).toMatch(/No model from en to .* is released, so only/);
    expect(packNames(models)).toEqual([`firefox-${installed}-en`]);
    expect(await translate(tag, 'en', FRENCH)).toBe(ENGLISH);
  });

  test('takes the released tier that suits a web page, or the one asked for', async () => {
    const { run, offer, tiers } = await setUp([]);
    offer('ja-en', { tier: 'base', status: 'Release Desktop' });
    offer('ja-en', { tier: 'tiny', status: null });
    offer('ja-en', { tier: 'base-memory', status: 'Release Android' });
    offer('en-ja', { tier: 'base-memory', status: 'Nightly' });
    offer('en-ja', { tier: 'tiny' });
    await run('add', 'ja');
    expect(tiers()).toEqual(['tiny', 'base-memory']);
    expect((await run('add', 'ja', '--tier', 'base')).stderr).toContain('en to ja has no base model, and gets tiny');
    expect(tiers()).toEqual(['tiny', 'base']);
  });

  test('needs no shortlist, and passes over entries that it cannot read', async () => {
    const { registry, run, translate } = await setUp();
    delete registry.listing.models['fr-en'][0].files.lexicalShortlist;
    registry.listing.models['de-en'][0].files.model.uncompressedHash = null;
    registry.listing.models['xx-en'] = [null, { files: {} }];
    await run('add', 'fr');
    expect(await translate('fr', 'en', FRENCH)).toBe(ENGLISH);
  });

  test('a folder of the same name wins only if it holds a model', async () => {
    const { registry, models, cwd, run } = await setUp();
    mkdirSync(join(cwd, 'fr'));
    writeFileSync(join(cwd, 'fr/config.json'), '{"title": "Les pages en français"}');
    cpSync(join(FIXTURES, 'tiny-ssru-de-en'), join(cwd, 'de'), { recursive: true });
    await run('add', 'de');
    expect(registry.requests).toEqual([]);
    await run('add', 'fr');
    expect(packNames(models)).toEqual(['de', 'firefox-en-fr', 'firefox-fr-en']);
  });

  test.each([
    [['xx'], 1, /no model for the language 'xx'.*sotto models/],
    [['is'], 1, /has not released its models for 'is'/],
    [['fr', '--tier', 'base'], 1, /No model for 'fr' is released in the tier 'base'/],
    [['en-GB'], 2, /comes with English/],
    [['fr', '--from', 'fr', '--to', 'de'], 2, /--from and --to/],
    [['fr', '--registry', 'models.json'], 2, /http or https address/],
    [[join(FIXTURES, 'tiny-t5'), '--tier', 'tiny'], 2, /--tier/],
  ])('refuses %j', async (args, status, message) => {
    const { models, run, offer } = await setUp(['fr-en']);
    offer('is-en', { status: 'Nightly' });
    offer('en-is', { status: null });
    expect(await run('add', ...args)).toMatchObject({ status, stderr: expect.stringMatching(message) });
    expect(snapshot(models)).toEqual({});
  });
});

describe('models', () => {
  /** The command waits four seconds for the registry, which a busy machine may need for one that works. */
  const PATIENT = [process.execPath, '--import', 'data:text/javascript,AbortSignal.timeout=()=>undefined', CLI];
  const list = (registry, launcher) =>
    runSotto(['models', '--models', TINY_MODELS, '--registry', registry.address], { launcher });

  test('lists what is installed, then what is released, with sizes', async () => {
    const { registry, offer } = await setUp();
    offer('de-en', { tier: 'tiny' });
    offer('zh_hant-en');
    offer('is-en', { status: 'Nightly' });
    const { stdout } = await list(registry, PATIENT);
    expect(stdout).toMatch(/^tiny-t5 +[\d.]+ MB/m);
    expect(stdout).toMatch(/^de +German +base-memory 0\.4 MB, tiny 0\.2 MB +base-memory 0\.8 MB$/m);
    expect(stdout).toMatch(/^zh-Hant +Traditional Chinese +base-memory 0\.2 MB +none$/m);
    expect(stdout).not.toContain('Icelandic');
  });

  test.each([
    ['is out of reach', (registry) => registry.close(), /ECONNREFUSED/, PATIENT],
    ['never answers', (registry) => registry.fault(/json$/, () => undefined), /timeout/],
    [
      'sends a web page',
      (registry) => registry.fault(/json$/, () => ({ body: '<html>' })),
      /not a list of models/,
      PATIENT,
    ],
  ])('still lists what is installed if the registry %s', async (_, spoil, cause, launcher) => {
    const { registry } = await setUp([]);
    await spoil(registry);
    const { status, stdout, stderr } = await list(registry, launcher);
    expect([status, stdout]).toEqual([0, expect.stringContaining('tiny-t5')]);
    expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(cause)]);
  });
});
