const DAY = 86_400_000;

/** Making a formatter takes far longer than using one. */
const formatters = new Map<string, Intl.DateTimeFormat>();

function format(time: number, language: string, options: Intl.DateTimeFormatOptions): string {
  const key = language + JSON.stringify(options);
  const formatter = formatters.get(key) ?? new Intl.DateTimeFormat(language, options);
  formatters.set(key, formatter);
  return formatter.format(time);
}

/** The local midnight before `time`. NaN for a time that is none, which a shop's own transport may give. */
export function dayOf(time: number): number {
  return new Date(time).setHours(0, 0, 0, 0);
}

export function describeTime(time: number, language: string): string {
  return format(time, language, { timeStyle: 'short' });
}

/** "today", "yesterday", or the date. */
export function describeDay(time: number, language: string): string {
  const days = Math.round((dayOf(time) - dayOf(Date.now())) / DAY);
  if (days === 0 || days === -1) return new Intl.RelativeTimeFormat(language, { numeric: 'auto' }).format(days, 'day');
  return format(time, language, { dateStyle: 'long' });
}
