import { describeError, hasCode, SottoError } from '../errors.js';
import type { DataFile } from '../protocol.js';
import type { Engine, EngineData } from './engine.js';
import type { LazyParts } from './lazy-parts.js';

/** Keeps each claim's glossary, memory and reranker in the engine. */
export class DataFiles {
  readonly #engine: Promise<Engine>;
  readonly #loadReader: LazyParts['glossaryReader'];
  readonly #byClaim = new Map<number, Map<DataFile['kind'], Promise<EngineData>>>();

  constructor(engine: Promise<Engine>, loadReader: LazyParts['glossaryReader']) {
    this.#engine = engine;
    this.#loadReader = loadReader;
  }

  /** Reads each file once. After a failure, the next call tries again. */
  async load(claim: number, files: DataFile[]): Promise<EngineData> {
    if (files.length === 0) return {};
    const known = this.#byClaim.get(claim) ?? new Map<DataFile['kind'], Promise<EngineData>>();
    this.#byClaim.set(claim, known);
    const parts = files.map((file) => {
      const part = known.get(file.kind) ?? this.#read(file);
      known.set(file.kind, part);
      part.catch(() => known.delete(file.kind));
      return part;
    });
    return (await Promise.all(parts)).reduce((all, part) => ({ ...all, ...part }));
  }

  release(claim: number): void {
    for (const part of this.#byClaim.get(claim)?.values() ?? []) {
      // There is nothing to free if the reading failed or the engine has crashed.
      part.then(({ glossary, memory, reranker }) => (glossary ?? memory ?? reranker)?.delete()).catch(() => undefined);
    }
    this.#byClaim.delete(claim);
  }

  releaseAll(): void {
    for (const claim of this.#byClaim.keys()) this.release(claim);
  }

  async #read({ kind, name, content, sides }: DataFile): Promise<EngineData> {
    const [engine, reader, buffer] = await Promise.all([
      this.#engine,
      kind === 'reranker' ? undefined : this.#loadReader(),
      content.arrayBuffer(),
    ]);
    const bytes = new Uint8Array(buffer);
    try {
      if (!reader) return { reranker: engine.createReranker(new TextDecoder().decode(bytes)) };
      if (kind === 'memory') return { memory: engine.createMemory(reader.readMemory(bytes, sides)) };
      return { glossary: engine.createGlossary(reader.readGlossary(bytes, sides)) };
    } catch (error) {
      if (hasCode(error, 'engine-crashed')) throw error;
      throw new SottoError(`invalid-${kind}`, `${name}: ${describeError(error)}`);
    }
  }
}
