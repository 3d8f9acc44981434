import { describeError, SottoError } from '../errors.js';
import type { Terms } from '../glossary/term-base.js';
import type { GlossaryFile } from '../protocol.js';
import type { Engine, EngineGlossary } from './engine.js';
import type { LazyParts } from './lazy-parts.js';

/** Keeps each claim's glossary in the engine. */
export class Glossaries {
  readonly #engine: Promise<Engine>;
  readonly #loadReader: LazyParts['glossaryReader'];
  readonly #byClaim = new Map<number, Promise<EngineGlossary>>();

  constructor(engine: Promise<Engine>, loadReader: LazyParts['glossaryReader']) {
    this.#engine = engine;
    this.#loadReader = loadReader;
  }

  /** Reads the file once. After a failure, the next call tries again. */
  load(claim: number, file: GlossaryFile): Promise<EngineGlossary> {
    const known = this.#byClaim.get(claim);
    if (known) return known;
    const glossary = this.#read(file).then(async ({ languages, rows, names }) =>
      (await this.#engine).createGlossary(languages, rows, names),
    );
    this.#byClaim.set(claim, glossary);
    glossary.catch(() => this.#byClaim.delete(claim));
    return glossary;
  }

  release(claim: number): void {
    // There is nothing to free if the reading failed or the engine has crashed.
    this.#byClaim
      .get(claim)
      ?.then((glossary) => glossary.delete())
      .catch(() => undefined);
    this.#byClaim.delete(claim);
  }

  releaseAll(): void {
    for (const claim of this.#byClaim.keys()) this.release(claim);
  }

  async #read({ name, content, sides }: GlossaryFile): Promise<Terms> {
    const [{ readGlossary }, buffer] = await Promise.all([this.#loadReader(), content.arrayBuffer()]);
    try {
      return readGlossary(new Uint8Array(buffer), sides);
    } catch (error) {
      throw new SottoError('invalid-glossary', `${name}: ${describeError(error)}`);
    }
  }
}
