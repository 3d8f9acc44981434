import { parseUrl } from './check-settings.js';
import type { Attachment } from './transport.js';

/** Undefined unless `address` is on the web. It counts as an image only if it lies at `imageOrigin`. */
export function toAttachment(address: string | null | undefined, imageOrigin?: string): Attachment | undefined {
  const url = parseUrl(address ?? '');
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') return undefined;
  return { kind: url.origin === imageOrigin ? 'image' : 'file', url: url.href, name: fileName(url) };
}

/** The services give a file's name only as the end of its address. */
function fileName({ pathname, hostname }: URL): string {
  const name = pathname.slice(pathname.lastIndexOf('/') + 1) || hostname;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
