import { hasCode } from '../../../web/src/errors.js';
import { compileEngine } from '../../../web/src/host/engine-build.js';
import { Engine } from '../../../web/src/host/engine.js';
import { readEngine } from '../../../web/src/node/platform.js';
import type { Direction } from '../../../web/src/protocol.js';

/** Matches language tags by asking the engine, so that `add zh-TW` installs just what `--from zh-TW` would use. */
export class DirectionMatcher {
  readonly #engine: Engine;

  static async start(): Promise<DirectionMatcher> {
    return new DirectionMatcher(await Engine.start(await compileEngine('plain', readEngine), readEngine));
  }

  private constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** The first of the candidates that come closest. One side of `wanted` must be English. */
  find<T extends Direction>(candidates: T[], wanted: Direction): T | undefined {
    // Among equals, the engine takes the last.
    const packs = candidates.map(({ from, to }, place) => ({ name: `${place}`, directions: [{ from, to }] })).reverse();
    try {
      const [leg] = this.#engine.route(JSON.stringify({ format: 1, packs }), wanted);
      return leg && candidates[Number(leg.pack)];
    } catch (error) {
      if (hasCode(error, 'unknown-pair')) return undefined;
      throw error;
    }
  }
}
