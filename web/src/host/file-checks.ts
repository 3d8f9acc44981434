import { SottoError } from '../errors.js';
import type { Shard } from './model-folder.js';

/** Many hosts answer for a missing file with their home page and status 200. */
export function rejectHtml(location: string, bytes: Uint8Array): void {
  const start = new TextDecoder().decode(bytes.subarray(0, 512));
  if (/^\s*<(!doctype\s|!--|\?xml\s|[a-z][a-z\d]*[\s>])/i.test(start)) {
    throw new SottoError('html-page', `${location} is an HTML page, not the file. Is the file missing from the host?`);
  }
}

export function decodeDocument(location: string, bytes: Uint8Array): string {
  rejectHtml(location, bytes);
  return new TextDecoder().decode(bytes);
}

async function sha256(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export async function isIntact(shard: Shard, bytes: Uint8Array<ArrayBuffer>): Promise<boolean> {
  return bytes.length === shard.bytes && (await sha256(bytes)) === shard.sha256;
}

/** A reader may stop one byte past the expected size. */
export async function checkShard(location: string, shard: Shard, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
  if (await isIntact(shard, bytes)) return;
  rejectHtml(location, bytes);
  let fault = 'was altered: its SHA-256 hash is not the one in its manifest';
  if (bytes.length < shard.bytes) fault = `is truncated: it has ${bytes.length} of its ${shard.bytes} bytes`;
  if (bytes.length > shard.bytes) fault = `is larger than the ${shard.bytes} bytes that its manifest gives`;
  throw new SottoError('damaged-file', `${location} ${fault}`);
}
