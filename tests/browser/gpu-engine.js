// Bundled into a page: the engine with no worker around it, which offers beams, token ids and scores on either device.
import { countGpuWork } from '../../tools/bench/pages/gpu-counters.ts';
import { CodeStore } from '../../web/src/browser/code-store.ts';
import { locateCode } from '../../web/src/browser/code-files.ts';
import { fetchEngine } from '../../web/src/browser/fetch-engine.ts';
import { lazyParts } from '../../web/src/browser/lazy-scripts.ts';
import { compileEngine } from '../../web/src/host/engine-build.ts';
import { Host } from '../../web/src/host/host.ts';
import { ModelCache } from '../../web/src/host/model-cache.ts';
import { WebFolder } from '../../web/src/host/web-folder.ts';

export const counters = countGpuWork();

const cacheFor = (models) => new ModelCache(new URL(models, location.href), false);
const code = new CodeStore(locateCode(`${location.origin}/sotto/`), cacheFor('/'));
const parts = lazyParts(code);
const compile = (file) => fetchEngine(code, file);
const alone = (text) => ({ text, turns: [], window: 0, product: '', category: '', description: '', formality: 'auto' });

export async function open(models, direction, simd = 'auto') {
  const cache = cacheFor(models);
  const host = new Host(compileEngine(simd, compile), compile, new WebFolder(cache.folder, cache), parts);
  const { engine, routes } = await host.load({ id: 1, directions: [direction] });
  const [route] = routes;
  const gpu = await host.devices.requireGpu();
  return {
    close: () => host.releaseAll(),
    /** Each result has the `device` that finished it. */
    async translate(wanted, texts, options) {
      let device;
      const settings = { quality: 'fast', raw: true, ids: true, ...options, placement: host.devices.place(wanted) };
      const results = await engine.translate(route, texts.map(alone), settings, {
        onDevice: (used) => (device = used),
      });
      return results.map((result) => ({ ...result, device }));
    },
    /** The log-probability of each token of each translation. */
    async score(wanted, cases) {
      const pairs = cases.map(({ source, translation }) => ({ source: alone(source), target: translation }));
      const [scores, device] =
        wanted === 'cpu' ? [engine.score(route[0], pairs), 'cpu'] : await engine.scoreOnGpu(gpu, route[0], pairs);
      if (device !== wanted) throw new Error(`Scored on the ${device}: ${gpu.runtime.failure}`);
      return scores.map(({ pieces }) => pieces.map((piece) => piece.logProbability));
    },
  };
}
