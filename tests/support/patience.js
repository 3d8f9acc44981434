/**
 * How long a test waits for a condition, in milliseconds. It only ends a wait that would never end, so it is far above
 * what a busy machine needs. `PATIENCE=5000` makes a failing test say so sooner.
 */
export const PATIENCE = Number(process.env.PATIENCE ?? 120_000);
