import { join } from 'node:path';
import { build } from 'esbuild';
import { launchChromium } from '../support/chromium.js';
import { DIST, ROOT } from '../support/paths.js';
import { startStaticServer } from '../support/static-server.js';

/** Its adapter is SwiftShader, which computes on the processor: good for results, and useless for times. */
export const launchWithGpu = () =>
  launchChromium({ args: ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'] });

/** Serves the library at /sotto/, and an empty page whose policy, like the worker's, allows no `eval`. */
export async function serveLibrary(mounts, sources = "'self'") {
  const policy = `default-src ${sources} 'wasm-unsafe-eval'`;
  const headers = { 'content-security-policy': policy, 'access-control-allow-origin': '*' };
  const server = await startStaticServer({ '/sotto/': join(DIST, 'web'), ...mounts }, { headers });
  server.fault(/^\/$/, () => ({ status: 200, headers: { 'content-type': 'text/html' }, body: '<!doctype html>' }));
  return server;
}

/** A handle on the exports of gpu-engine.js in a new page. */
export async function openEnginePage(browser, server) {
  const entryPoints = [join(ROOT, 'tests/browser/gpu-engine.js')];
  const body = (await build({ entryPoints, bundle: true, format: 'esm', write: false })).outputFiles[0].text;
  server.fault(/^\/engine\.js$/, () => ({ status: 200, headers: { 'content-type': 'text/javascript' }, body }));
  const page = await browser.newPage();
  await page.goto(server.url);
  return page.evaluateHandle("import('/engine.js').then((module) => ({ ...module }))");
}

export const dispatchesOf = ({ dispatches }, shaders = /./) =>
  Object.entries(dispatches).reduce((sum, [shader, count]) => sum + (shaders.test(shader) ? count : 0), 0);
