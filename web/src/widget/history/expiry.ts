// A history is deleted as a whole, some days after its last message. The launcher knows when, so any page does it.
import type { Settings } from '../settings.js';
import { expiryBookmark, hasExpired } from './bookmarks.js';
import type { Transcript } from './transcript.js';

const DAY = 86_400_000;

export function postponeExpiry(transcript: Transcript, { historyDays }: Settings): void {
  if (transcript.saved) expiryBookmark.set(String(Date.now() + historyDays * DAY));
}

/** Whether the history's time is up. One that has no date yet gets its full time from now, however old it is. */
export async function isDue(transcript: Transcript, settings: Settings): Promise<boolean> {
  const date = expiryBookmark.get();
  // A date further off than that was set before the owner shortened the time.
  if (date ? Number(date) > Date.now() + settings.historyDays * DAY : transcript.messages[0]) {
    postponeExpiry(transcript, settings);
  }
  // What could not be opened may be a newer release's.
  if (!hasExpired() || (settings.historyDays > 0 && !transcript.saved)) return false;
  // A message that is still to go out would be lost, and with the tokens its answer too.
  const unsent = await transcript.read((history) => history.nextToSend());
  if (unsent) postponeExpiry(transcript, settings);
  return !unsent;
}
