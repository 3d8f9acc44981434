import { Browser } from '../browser.js';
import { printHeading } from '../markdown.js';
import { inCheckout } from '../paths.js';
import type { Suite } from './suite.js';

/** Runs in the page. The program is kernels.cc, which prints its own table. */
async function runKernels(): Promise<string> {
  const lines: string[] = [];
  const address = '/wasm/kernel-bench.js';
  const { default: run } = (await import(address)) as { default: (options: object) => Promise<unknown> };
  await run({ print: (line: string) => lines.push(line) });
  return lines.join('\n').trim();
}

export const eachKernel: Suite = () =>
  Browser.with(async (browser) => {
    const table = await browser.evaluate(runKernels, { '/wasm/': inCheckout('build/wasm') });
    printHeading('Kernels', `${browser.version}, with relaxed SIMD.`);
    console.log(`${table}\n`);
    return undefined;
  });
