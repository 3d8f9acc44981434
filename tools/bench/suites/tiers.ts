import { inCheckout } from '../paths.js';
import type { Figures } from '../report.js';

/** Runs a comparison on the generated model of each of Firefox's sizes. The run's `ratio` is the middle one's. */
export async function inEachTier(compare: (folder: string) => Promise<Figures>): Promise<Figures> {
  const inTier = (tier: string) => compare(inCheckout(`build/generated/${tier}`));
  const tiers = { tiny: await inTier('tiny'), 'base-memory': await inTier('base-memory'), base: await inTier('base') };
  return { ratio: tiers['base-memory'].ratio, tiers };
}
