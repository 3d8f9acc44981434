// `make test` runs these files in their quick form, and `make verify-faults` in their long one.
import fc from 'fast-check';

export const LONG = process.env.FAULT_RUNS === 'long';
export const SEED = Number(process.env.FAULT_SEED ?? 1);

/** Draws from seeded shuffles of `cards`, so that even a short run meets each of them. */
export function deck(cards, seed) {
  const shuffle = fc.shuffledSubarray(cards, { minLength: cards.length });
  const drawn = fc.sample(shuffle, { seed, numRuns: 500 }).flat();
  let next = 0;
  return () => drawn[next++ % drawn.length];
}

export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** The figures of a long run. */
export function report(...parts) {
  if (LONG) console.log(...parts);
}
