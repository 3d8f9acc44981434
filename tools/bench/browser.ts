import { execFileSync } from 'node:child_process';
import { chromium, type BrowserContext, type Page } from 'playwright-core';
import type { PageEngine } from './pages/page-engine.js';
import { inCheckout } from './paths.js';
import type { Contender, Sample } from './race.js';
import { startStaticServer } from './static-server.js';

/** An engine as a web site. */
export interface Site {
  name: string;
  /** Its script in pages/, and the argument of that script's `open`. */
  script: string;
  settings?: object;
  /** Folders by URL prefix. The model's is `/model/`. */
  mounts: Record<string, string>;
  /** For an engine that hides its memory from the page: an expression for the size, in its worker. */
  memoryInWorker?: string;
  /** A script that runs in Sotto's worker before the worker's own. */
  workerPrelude?: string;
  /** Its time ends with a frame, and a tab in the background gets only one a second. */
  paints?: boolean;
}

export interface Tab extends Contender {
  memoryBytes(): Promise<number>;
  inWorker<Value>(expression: string): Promise<Value>;
  /** The scripts and WebAssembly that the engine has asked for, as paths on disk. */
  loadedCode(): string[];
  /** The same engine in a fresh page for each text, timed from before its script is imported. */
  restarting: Contender;
}

/** Chromium is busy for a moment after a page opens or comes to the front. */
const SETTLE_MS = 500;

const HEADERS = {
  // Isolation refines `performance.now()` from 100 to 5 microseconds. Every engine still runs on one thread.
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
  // A peer that reached for its CDN would fail.
  'content-security-policy': "default-src 'self' blob: 'unsafe-eval'",
  'cache-control': 'max-age=86400',
};

/** Runs in the page. */
async function startEngine({ script, settings, text }: Pick<Site, 'script' | 'settings'> & { text: string }) {
  if (!crossOriginIsolated) throw new Error('The page is not isolated, so its clock is too coarse');
  const start = performance.now();
  const { open } = (await import(`/${script}.js`)) as { open: (settings?: object) => Promise<PageEngine> };
  const engine = await open(settings);
  return { engine, first: { text: await engine.translate(text), ms: performance.now() - start } };
}

/** Runs in the page. */
async function timeInPage({ engine }: { engine: PageEngine }, source: string): Promise<Sample> {
  await engine.prepare?.(source);
  const start = performance.now();
  const text = await engine.translate(source);
  return { text, ms: performance.now() - start };
}

/** One Chromium, in which each engine has an origin, and so a cache, of its own. */
export class Browser {
  readonly #context: BrowserContext;
  readonly #servers: { close(): Promise<void> }[] = [];

  static async with<Result>(work: (browser: Browser) => Promise<Result>, args: string[] = []): Promise<Result> {
    const executablePath =
      process.env.CHROMIUM || execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
    // A temporary profile on disk, as a visitor has. A private window would keep its caches in memory.
    const browser = new Browser(await chromium.launchPersistentContext('', { executablePath, args }));
    try {
      return await work(browser);
    } finally {
      await browser.#context.close();
      await Promise.all(browser.#servers.map((server) => server.close()));
    }
  }

  private constructor(context: BrowserContext) {
    this.#context = context;
  }

  get version(): string {
    return `Chromium ${this.#context.browser()?.version() ?? 'of unknown version'}`;
  }

  /** Runs `work` in an empty page. */
  async evaluate<Result>(work: () => Promise<Result>, mounts: Site['mounts'] = {}): Promise<Result> {
    return (await this.#visit((await this.#serve(mounts)).url)).evaluate(work);
  }

  /** Resolves once the model is loaded and cached. */
  async open({ name, script, settings, mounts, memoryInWorker, workerPrelude, paints }: Site): Promise<Tab> {
    const server = await this.#serve(mounts);
    if (workerPrelude) server.fault(/worker\.js$/, ({ body }) => ({ body: `${workerPrelude};\n${String(body)}` }));
    const start = async (text: string) => {
      const page = await this.#visit(server.url);
      return { page, started: await page.evaluateHandle(startEngine, { script, settings, text }) };
    };
    const { page, started } = await start('Hello.');

    return {
      name,
      async translate(text) {
        if (paints) await page.bringToFront().then(() => page.waitForTimeout(SETTLE_MS));
        return started.evaluate(timeInPage, text);
      },
      inWorker: (expression) => inWorker(page, expression),
      async memoryBytes() {
        const bytes = await (memoryInWorker
          ? inWorker<number>(page, memoryInWorker)
          : started.evaluate(({ engine }) => engine.memoryBytes?.()));
        if (!bytes) throw new Error(`${name} did not report its memory`);
        return bytes;
      },
      loadedCode() {
        const paths = new Set(server.requests.map(({ path }) => path).filter((path) => /\.(m?js|wasm)$/.test(path)));
        return Object.entries(mounts).flatMap(([prefix, folder]) =>
          [...paths].filter((path) => path.startsWith(prefix)).map((path) => `${folder}/${path.slice(prefix.length)}`),
        );
      },
      restarting: {
        name,
        async translate(text) {
          const seen = server.requests.length;
          const fresh = await start(text);
          const sample = await fresh.started.evaluate(({ first }) => first);
          await fresh.page.close();
          const missed = server.requests.slice(seen).find(({ path }) => /\.(bin|onnx|spm|wasm)$/.test(path));
          if (missed) throw new Error(`${name} did not take ${missed.path} from its cache`);
          return sample;
        },
      },
    };
  }

  async #serve(mounts: Site['mounts']) {
    const server = await startStaticServer({ '/': inCheckout('build/bench/pages'), ...mounts }, { headers: HEADERS });
    this.#servers.push(server);
    return server;
  }

  async #visit(url: string): Promise<Page> {
    const page = await this.#context.newPage();
    await page.goto(url);
    await page.waitForTimeout(SETTLE_MS);
    return page;
  }
}

async function inWorker<Value>(page: Page, expression: string): Promise<Value> {
  const [worker] = page.workers();
  if (!worker) throw new Error('The page has no worker');
  return worker.evaluate<Value>(expression);
}
