import type { OpeningHours } from '../transport.js';
import type { Inbox } from './shapes.js';

const DAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];

/** Undefined if the inbox keeps no hours, or keeps them in a time zone that this browser does not know. */
export function openingHours({ working_hours_enabled, working_hours, timezone }: Inbox): OpeningHours | undefined {
  if (!working_hours_enabled || !working_hours || !timezone) return undefined;
  try {
    clockIn(timezone);
  } catch {
    return undefined;
  }
  const days = working_hours
    .filter((day) => !day.closed_all_day)
    .map((day) => ({
      day: day.day_of_week,
      from: day.open_all_day ? 0 : day.open_hour * 60 + day.open_minutes,
      to: day.open_all_day ? 24 * 60 : day.close_hour * 60 + day.close_minutes,
    }));
  return { timeZone: timezone, days };
}

export function isOpen({ timeZone, days }: OpeningHours, time: Date): boolean {
  const parts = clockIn(timeZone).formatToParts(time);
  const part = (name: string) => parts.find(({ type }) => type === name)?.value;
  const minute = Number(part('hour')) * 60 + Number(part('minute'));
  return days.some(({ day, from, to }) => DAYS[day] === part('weekday') && from <= minute && minute < to);
}

function clockIn(timeZone: string): Intl.DateTimeFormat {
  const fields = { weekday: 'short', hour: 'numeric', minute: 'numeric', hourCycle: 'h23' } as const;
  return new Intl.DateTimeFormat('en-US', { timeZone, ...fields });
}
