/** Lets each cell ask for its texts as if it were alone, while the engine gets those of many rows at once. */
import { setImmediate } from 'node:timers/promises';
import type { Result } from '../../../web/src/protocol.js';

export interface ProductContext {
  category: string;
  description?: string;
}

export interface ProductText extends ProductContext {
  text: string;
}

export type TranslateTexts = (texts: ProductText[]) => Promise<Pick<Result, 'text' | 'warnings'>[]>;

/** The texts that are asked for before the next turn of the event loop go together, and equal ones once. */
export function gatherer(translateTexts: TranslateTexts) {
  let round: { texts: ProductText[]; places: Map<string, number>; results: ReturnType<TranslateTexts> } | undefined;
  const startRound = () => {
    const texts: ProductText[] = [];
    const results = setImmediate().then(() => {
      round = undefined;
      return translateTexts(texts);
    });
    return { texts, places: new Map<string, number>(), results };
  };
  return async (text: ProductText) => {
    const { texts, places, results } = (round ??= startRound());
    const key = JSON.stringify(text);
    const place = places.get(key) ?? texts.push(text) - 1;
    places.set(key, place);
    return (await results)[place] as Awaited<typeof results>[number];
  };
}
