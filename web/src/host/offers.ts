import { hasCode } from '../errors.js';
import type { Offer } from '../protocol.js';
import type { Engine } from './engine.js';
import type { Index } from './model-folder.js';

/** The languages in which the index's packs can hold a conversation with `language`. */
export function listOffers(engine: Engine, index: string, language: string): Offer[] {
  // The engine validates the index.
  engine.route(index, { from: language, to: language });
  const { packs } = JSON.parse(index) as Index;
  const candidates = new Set(packs.flatMap(({ directions }) => directions.map(({ from }) => from)));
  return [...candidates].flatMap((other) => {
    try {
      const legs = [
        ...engine.route(index, { from: other, to: language }),
        ...engine.route(index, { from: language, to: other }),
      ];
      const needed = packs.filter(({ name }) => legs.some(({ pack }) => pack === name));
      return { language: other, bytes: needed.reduce((sum, { bytes }) => sum + bytes, 0) };
    } catch (error) {
      if (hasCode(error, 'unknown-pair')) return [];
      throw error;
    }
  });
}
