import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { requireWithinLimit } from '../../web/src/arguments.js';
import type { MessageInContext } from '../../web/src/context.js';
import { fetchDataFile } from '../../web/src/data-file.js';
import { hasCode } from '../../web/src/errors.js';
import type { Engine, EngineData, JobResult, Leg, SearchOptions } from '../../web/src/host/engine.js';
import type { Host } from '../../web/src/host/host.js';
import { INDEX } from '../../web/src/host/model-folder.js';
import { createHost, defaultModels } from '../../web/src/node/platform.js';
import { DATA_KINDS, type DataFile, type Direction } from '../../web/src/protocol.js';

// Node 20 has relaxed SIMD behind a flag, and its baseline compiler, Liftoff, gets the relaxed dot product wrong.
if (process.versions.node.startsWith('20.')) setFlagsFromString('--experimental-wasm-relaxed-simd --no-liftoff');

/** The directions' claims count from 0. */
const DATA_CLAIM = -1;

/** The engine on a models folder. A direction's packs are loaded when first needed, and stay. */
export class InstalledModels {
  readonly #host: Host;
  readonly #claims = new Map<string, number>();

  constructor(folder = defaultModels()) {
    if (!existsSync(join(folder, INDEX))) {
      throw new Error(
        `${join(folder, INDEX)} is missing. Add a model with 'sotto add', or name a folder with --models`,
      );
    }
    this.#host = createHost({ models: pathToFileURL(folder).href, simd: 'auto' });
  }

  async load(direction: Direction): Promise<{ engine: Engine; route: Leg[] }> {
    const key = JSON.stringify(direction);
    const id = this.#claims.get(key) ?? this.#claims.size;
    this.#claims.set(key, id);
    const { engine, routes } = await this.#host.load({ id, directions: [direction] });
    return { engine, route: routes.flat() };
  }

  async translate(direction: Direction, messages: MessageInContext[], options: SearchOptions): Promise<JobResult[]> {
    const { engine, route } = await this.load(direction);
    for (const { text } of messages) requireWithinLimit(text, engine.inputQuota);
    const back = options.quality === 'fast' ? [] : await this.#wayBack(direction);
    return this.#host.screening.translate(engine, route, messages, { ...options, back });
  }

  /** `from` and `to` are the languages of columns headed "source" and "target". */
  async readData(paths: Partial<Direction & Record<DataFile['kind'], string>>): Promise<EngineData> {
    const files = DATA_KINDS.flatMap((kind) => {
      const path = paths[kind];
      return path === undefined ? [] : [fetchDataFile(kind, path, { source: paths.from, target: paths.to })];
    });
    return this.#host.data(DATA_CLAIM, await Promise.all(files));
  }

  /** For questions to one model, which have no answer through English. */
  async loadDirect(direction: Direction): Promise<{ engine: Engine; leg: Leg }> {
    const { engine, route } = await this.load(direction);
    const [leg] = route;
    if (leg && route.length === 1) return { engine, leg };
    throw new Error(`No single pack translates from '${direction.from}' to '${direction.to}'`);
  }

  async #wayBack({ from, to }: Direction): Promise<Leg[]> {
    try {
      return (await this.load({ from: to, to: from })).route;
    } catch (error) {
      if (hasCode(error, 'unknown-pair')) return [];
      throw error;
    }
  }
}
