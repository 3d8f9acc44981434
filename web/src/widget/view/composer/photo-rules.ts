import type { Transport } from '../../../transports/transport.js';
import { fill, type Locale } from '../../words/locale.js';

export type PhotoLimits = NonNullable<Transport['photos']>;

/** Why `photo` cannot join the `count` that a message has, in the writer's words. Undefined if it can. */
export function objectionTo(photo: File, count: number, limits: PhotoLimits, locale: Locale): string | undefined {
  const { name, type, size } = photo;
  if (!limits.types.includes(type) || size === 0) return fill(locale, 'photoType', { name });
  if (size > limits.maxBytes) return fill(locale, 'photoSize', { name, limit: Math.floor(limits.maxBytes / 1e5) / 10 });
  return count < limits.maxCount ? undefined : fill(locale, 'photoCount', { limit: limits.maxCount });
}

/** A chosen file can change or vanish on the disk, and would then block the outbox. One that is unreadable is empty. */
export async function copyOf(file: File): Promise<File> {
  return new File([await file.arrayBuffer().catch(() => '')], file.name, { type: file.type });
}
