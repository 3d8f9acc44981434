import type { Entry } from './entries.js';
import type { Terms } from './term-base.js';
import { Grid } from './grid.js';

const MAX_REPLIES = 50_000;

/** Unlike a term, a reply may have several translations, such as one for each form of address. */
export function collectReplies(entries: Iterable<Entry>): Terms {
  const grid = new Grid();
  let count = 0;
  for (const entry of entries) {
    if (++count > MAX_REPLIES) throw new Error(`It has more than ${MAX_REPLIES} replies, which is the limit`);
    if ('terms' in entry) grid.add(entry.place, entry.terms);
  }
  const { languages, rows } = grid.finish();
  if (count > 0 && rows.length === 0) throw new Error('No row has a reply and its translation');
  return { languages, rows, names: [] };
}
