import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readJson, snapshot, temporaryFolder } from '../support/folders.js';
import { DIST, FIXTURES, TINY_MODELS } from '../support/paths.js';
import { PATIENCE } from '../support/patience.js';
import { runSotto, sotto, startSotto } from '../support/sotto-command.js';

const init = (site, ...options) => runSotto(['init', site, '--models', TINY_MODELS, ...options]);
const read = (...path) => readFileSync(join(...path), 'utf8');
const firstShard = () => `tiny-t5/${readJson(TINY_MODELS, 'tiny-t5/manifest.json').shards[0].file}`;

/** Makes these files an earlier version's. */
function pretendInstalled(site, paths) {
  const record = readJson(site, 'sotto/installed.json');
  for (const path of paths) {
    writeFileSync(join(site, path), 'old');
    record[path] = createHash('sha256').update('old').digest('hex');
  }
  writeFileSync(join(site, 'sotto/installed.json'), JSON.stringify(record));
}

describe('init', () => {
  test('writes the scripts, the models and a page, and prints the snippet', async () => {
    const site = join(temporaryFolder(), 'shop');
    expect((await init(site)).stdout).toContain('<script type="module" src="/sotto/sotto.js"></script>\n<sotto-chat');
    expect(read(site, 'index.html')).toContain('<sotto-chat');
    const files = ['sotto.js', 'worker.js', 'engine-plain.wasm', 'engine-relaxed.wasm', 'licences.txt'];
    expect(Object.keys(snapshot(join(site, 'sotto')))).toEqual(expect.arrayContaining(files));
    expect(Object.keys(snapshot(join(site, 'sotto/models')))).toEqual(Object.keys(snapshot(TINY_MODELS)));
  });

  test("replaces its own page with the demo, and never the owner's", async () => {
    const site = temporaryFolder();
    await init(site);
    await init(site, '--demo');
    expect(read(site, 'index.html')).toBe(read(DIST, 'demo/index.html'));
    writeFileSync(join(site, 'index.html'), 'Mine');
    await init(site);
    expect(await init(site, '--demo')).toMatchObject({ status: 0, stderr: expect.stringContaining('index.html') });
    expect(read(site, 'index.html')).toBe('Mine');
  });

  test("adds no page to a shop's folder, where it would hide index.php", async () => {
    const site = temporaryFolder();
    writeFileSync(join(site, 'index.php'), 'The shop');
    await init(site);
    expect(readdirSync(site)).toEqual(['index.php', 'sotto']);
  });

  test('upgrades a demo that is there, and leaves deleted pages deleted', async () => {
    const site = temporaryFolder();
    await init(site, '--demo');
    pretendInstalled(site, ['demo.js', 'old-page.html']);
    rmSync(join(site, 'index.html'));
    await init(site);
    expect(read(site, 'demo.js')).toBe(read(DIST, 'demo/demo.js'));
    expect(['old-page.html', 'index.html'].filter((page) => existsSync(join(site, page)))).toEqual([]);
  });

  test("drops an earlier version's scripts, and keeps the owner's files and packs", async () => {
    const site = temporaryFolder();
    const models = join(site, 'sotto/models');
    await init(site);
    await sotto(['add', join(FIXTURES, 'tiny-flan-t5'), '--models', models]);
    pretendInstalled(site, ['sotto/chunk-OLD.js']);
    writeFileSync(join(site, 'sotto/theme.css'), 'mine');

    await init(site);
    await sotto(['init', site, '--models', models]);
    expect(existsSync(join(site, 'sotto/chunk-OLD.js'))).toBe(false);
    expect(read(site, 'sotto/theme.css')).toBe('mine');
    expect(readJson(models, 'index.json').packs).toHaveLength(3);
  });

  test('refuses to deploy a damaged pack', async () => {
    const models = temporaryFolder(TINY_MODELS);
    writeFileSync(join(models, firstShard()), 'damaged');
    const result = await runSotto(['init', temporaryFolder(), '--models', models]);
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(firstShard()) });
  });
});

test('serve gives the right types and caching, only from its folder, and says when the port is taken', async () => {
  const parent = temporaryFolder();
  const site = join(parent, 'shop');
  await init(site);
  writeFileSync(join(parent, 'outside.txt'), 'private');
  const { child, output } = startSotto(['serve', site, '--port', '0']);
  onTestFinished(() => child.kill());
  const [url, port] = await vi.waitUntil(() => /http:\/\/localhost:(\d+)\//.exec(output.stdout), PATIENCE);

  const describeFile = async (path) => {
    const { status, headers } = await fetch(url + path, { method: 'HEAD' });
    return `${status} ${headers.get('content-type').split(';')[0]} ${headers.get('cache-control')}`;
  };
  expect(await describeFile('')).toBe('200 text/html no-cache');
  expect(await describeFile('sotto/worker.js')).toBe('200 text/javascript no-cache');
  expect(await describeFile('sotto/engine-plain.wasm')).toBe('200 application/wasm no-cache');
  expect(await describeFile(`sotto/models/${firstShard()}`)).toMatch(/^200 application\/octet-stream .*immutable/);
  const chunk = readdirSync(join(site, 'sotto')).find((file) => file.startsWith('chunk-'));
  expect(await describeFile(`sotto/${chunk}`)).toMatch(/^200 text\/javascript .*immutable/);
  for (const path of ['missing.js', '..%2foutside.txt', '%'])
    expect(await describeFile(path)).toMatch(/^404 text\/plain/);

  expect(await runSotto(['serve', site, '--port', port])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--port'),
  });
});
