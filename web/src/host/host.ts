import { describeError, hasCode, SottoError } from '../errors.js';
import type { Progress } from '../monitor.js';
import type { Availability, EngineInfo } from '../options.js';
import type { Claim, DataFile, Direction, Offer } from '../protocol.js';
import { DataFiles } from './data-files.js';
import { Devices } from './devices.js';
import type { Compile, CompiledEngine } from './engine-build.js';
import { Engine, type EngineData, type Leg } from './engine.js';
import type { LazyParts } from './lazy-parts.js';
import { INDEX, type ModelFolder } from './model-folder.js';
import { listOffers } from './offers.js';
import { PackLoad } from './pack-load.js';
import { Screening } from './screening.js';

/** The engine with a claim's packs in it, and a route for each of the claim's directions. */
export interface Loaded {
  engine: Engine;
  routes: Leg[][];
}

/** A claim that the host has taken up. */
class Lease {
  readonly loaded: Promise<Loaded>;
  readonly ended = new AbortController();
  readonly onProgress: ((progress: Progress) => void) | undefined;
  packs: PackLoad[] = [];

  constructor(load: (lease: Lease) => Promise<Loaded>, onProgress?: (progress: Progress) => void) {
    this.onProgress = onProgress;
    this.loaded = load(this);
  }

  reportProgress(): void {
    const parts = this.packs.map((pack) => pack.progress);
    if (parts.some(({ totalBytes }) => totalBytes === 0)) return;
    const sum = (key: keyof Progress) => parts.reduce((total, part) => total + part[key], 0);
    this.onProgress?.({ loadedBytes: sum('loadedBytes'), totalBytes: sum('totalBytes') });
  }
}

/** Owns one engine, and keeps each pack in it for as long as a claim needs it. */
export class Host {
  readonly screening: Screening;
  readonly devices: Devices;
  readonly #engine: Promise<Engine>;
  readonly #folder: ModelFolder;
  readonly #leases = new Map<number, Lease>();
  readonly #packs = new Map<string, PackLoad>();
  readonly #files: DataFiles;

  /** The index is read while the engine still compiles. */
  constructor(compiled: Promise<CompiledEngine>, compile: Compile, folder: ModelFolder, lazy: LazyParts) {
    this.#engine = compiled.then((build) =>
      Engine.start(build, compile).catch((error: unknown) => {
        throw new SottoError('engine-crashed', `The engine did not start: ${describeError(error)}`);
      }),
    );
    // The calls that await the engine report its failure.
    this.#engine.catch(() => undefined);
    this.#folder = folder;
    this.#files = new DataFiles(this.#engine, lazy.glossaryReader);
    this.screening = new Screening(lazy.languageDetector);
    this.devices = new Devices(lazy.gpu);
  }

  /** Loads what the claim needs, once. After a failure, the next call tries again. */
  load(claim: Claim, onProgress?: (progress: Progress) => void): Promise<Loaded> {
    const lease = this.#leases.get(claim.id) ?? new Lease((self) => this.#load(claim, self), onProgress);
    this.#leases.set(claim.id, lease);
    return lease.loaded;
  }

  /** Reads the claim's files, once. */
  data(claim: number, files: DataFile[]): Promise<EngineData> {
    return this.#files.load(claim, files);
  }

  release(claim: number): void {
    this.#files.release(claim);
    this.#endLease(claim);
  }

  releaseAll(): void {
    this.#files.releaseAll();
    for (const claim of this.#leases.keys()) this.#endLease(claim);
  }

  async availability(direction: Direction): Promise<Availability> {
    try {
      const { routes } = await this.#route([direction]);
      const states = await Promise.all(routes.flat().map(({ pack }) => this.#packAvailability(pack)));
      return (['downloadable', 'downloading'] as const).find((state) => states.includes(state)) ?? 'available';
    } catch (error) {
      if (hasCode(error, 'unknown-pair')) return 'unavailable';
      throw error;
    }
  }

  offers(language: string): Promise<Offer[]> {
    return this.#folder.document(INDEX, async (index) => listOffers(await this.#engine, index, language));
  }

  async inspect(): Promise<EngineInfo> {
    const { simd, memoryBytes, allocatedBytes } = await this.#engine;
    return { simd, memoryBytes, allocatedBytes, packs: [...this.#packs.keys()] };
  }

  async #load(claim: Claim, lease: Lease): Promise<Loaded> {
    try {
      const { engine, routes, index } = await this.#route(claim.directions);
      lease.ended.signal.throwIfAborted();
      lease.packs = [...new Set(routes.flat().map(({ pack }) => this.#pack(engine, pack)))];
      lease.reportProgress();
      await Promise.all(lease.packs.map((pack) => pack.ready));
      await this.#folder.keepIndex?.(index);
      return { engine, routes };
    } catch (error) {
      if (!lease.ended.signal.aborted) this.#endLease(claim.id);
      throw error;
    }
  }

  #endLease(claim: number): void {
    this.#leases.get(claim)?.ended.abort();
    this.#leases.delete(claim);
    const needed = [...this.#leases.values()].flatMap((lease) => lease.packs);
    for (const [name, pack] of this.#packs) {
      if (needed.includes(pack)) continue;
      pack.unload();
      this.#packs.delete(name);
    }
  }

  #route(directions: Direction[]): Promise<Loaded & { index: string }> {
    return this.#folder.document(INDEX, async (index) => {
      const engine = await this.#engine;
      return { engine, index, routes: directions.map((direction) => engine.route(index, direction)) };
    });
  }

  #pack(engine: Engine, name: string): PackLoad {
    const known = this.#packs.get(name);
    if (known && known.state !== 'unloaded') return known;
    const pack: PackLoad = new PackLoad(engine, this.#folder, name, () => {
      for (const lease of this.#leases.values()) if (lease.packs.includes(pack)) lease.reportProgress();
    });
    this.#packs.set(name, pack);
    return pack;
  }

  async #packAvailability(name: string): Promise<Availability> {
    const state = this.#packs.get(name)?.state;
    if (state === 'loaded' || (await this.#folder.holds(name))) return 'available';
    return state === 'loading' ? 'downloading' : 'downloadable';
  }
}
