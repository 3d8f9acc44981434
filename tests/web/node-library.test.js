import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as sotto from '../../dist/node/index.js';
import { TINY_MODELS } from '../support/paths.js';
import { startStaticServer } from '../support/static-server.js';
import { describeLibrary, HELLO, makeKit } from './library-contract.js';

function start(models) {
  // Instances share their engine, so none may outlive its test.
  const instances = [];
  const track = (Class) => ({
    availability: Class.availability,
    create: async (options) => {
      const instance = await Class.create(options);
      instances.push(instance);
      return instance;
    },
  });
  onTestFinished(() => instances.forEach((instance) => instance.destroy()));
  const kit = makeKit([
    { ...sotto, Translator: track(sotto.Translator), Conversation: track(sotto.Conversation) },
    models,
  ]);
  return (scenario, argument) => scenario(kit, argument);
}

describeLibrary(start);

test('models may be a path, a file URL or a web address', async () => {
  const server = await startStaticServer({ '/': TINY_MODELS });
  onTestFinished(() => server.close());
  for (const models of [TINY_MODELS, pathToFileURL(TINY_MODELS), server.url]) {
    expect(await start(models)(async ({ create, hello }) => (await create()).translate(hello))).toBe(HELLO.de);
  }
});

test('packs on disk are available', async () => {
  expect(await start(TINY_MODELS)(({ Translator, pair }) => Translator.availability(pair))).toBe('available');
});

test('after a trap in WebAssembly, the same instance goes on with a new engine', async () => {
  const { instantiate } = WebAssembly;
  let trap = false;
  const trapping =
    (exported) =>
    (...args) => {
      if (trap) throw new WebAssembly.RuntimeError('unreachable');
      return exported(...args);
    };
  // Embind calls C++ through the function table. The first engine gets a table whose entries can be made to trap.
  vi.spyOn(WebAssembly, 'instantiate').mockImplementationOnce(async (...args) => {
    const instance = await instantiate(...args);
    const table = Object.values(instance.exports).find((value) => value instanceof WebAssembly.Table);
    table.get = (index) => trapping(WebAssembly.Table.prototype.get.call(table, index));
    return instance;
  });
  onTestFinished(() => vi.restoreAllMocks());
  const seen = await start(TINY_MODELS)(async ({ create, failure, hello }) => {
    const translator = await create();
    trap = true;
    return [await failure(translator.translate(hello)), await translator.translate(hello)];
  });
  expect(seen).toMatchObject([{ code: 'engine-crashed', message: expect.stringContaining('unreachable') }, HELLO.de]);
});
