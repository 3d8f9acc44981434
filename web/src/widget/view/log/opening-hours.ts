import type { OpeningHours } from '../../../transports/transport.js';

const MINUTE = 60_000;
/** Monday first, and then Sunday, which is day 0. */
const WEEK = [1, 2, 3, 4, 5, 6, 0];
/** A Sunday. */
const DAY_ZERO = Date.UTC(2023, 0, 1);

/** One row for each run of days with the same hours, such as `Mon – Fri` and `9:00 AM – 5:00 PM`, in the shop's time. */
export function describeHours({ days }: OpeningHours, language: string): { days: string; times: string }[] {
  const weekday = new Intl.DateTimeFormat(language, { weekday: 'short', timeZone: 'UTC' });
  const clock = new Intl.DateTimeFormat(language, { timeStyle: 'short', timeZone: 'UTC' });
  const rows: { names: string[]; times: string }[] = [];
  for (const day of WEEK) {
    const name = weekday.format(DAY_ZERO + day * 1440 * MINUTE);
    const times = days
      .filter((open) => open.day === day)
      .map(({ from, to }) => `${clock.format(from * MINUTE)} – ${clock.format(to * MINUTE)}`)
      .join(', ');
    const last = rows.at(-1);
    if (last?.times === times) last.names[1] = name;
    else rows.push({ names: [name], times });
  }
  return rows.filter(({ times }) => times).map(({ names, times }) => ({ days: names.join(' – '), times }));
}
