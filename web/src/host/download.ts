import { describeError, hasCode, SottoError } from '../errors.js';

/** Fetches a file and reads it with `read`. A failure of the network or the server becomes an error that names it. */
export async function download<T>(url: URL, init: RequestInit, read: (response: Response) => Promise<T>): Promise<T> {
  try {
    const response = await fetch(url, init);
    if (response.ok) return await read(response);
    await response.body?.cancel();
    if (response.status === 404 || response.status === 410) {
      throw new SottoError('missing-file', `${url.href} is missing: the server answered ${response.status}`);
    }
    throw new Error(`the server answered ${response.status}`);
  } catch (error) {
    if (error instanceof SottoError) throw error;
    throw new SottoError('unreachable-file', `${url.href} could not be downloaded: ${describeError(error)}`);
  }
}

export async function readAll(response: Response): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await response.arrayBuffer());
}

/** Stops at `limit` bytes, so that an endless answer cannot fill the memory. */
export async function readAtMost(
  response: Response,
  limit: number,
  onProgress?: (bytes: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(limit);
  let length = 0;
  const reader = response.body?.getReader();
  while (reader && length < limit) {
    const { done, value } = await reader.read();
    if (done) break;
    const part = value.subarray(0, limit - length);
    bytes.set(part, length);
    length += part.length;
    onProgress?.(length);
  }
  await reader?.cancel();
  return bytes.subarray(0, length);
}

/** For a file that its owner may change at any time. With the server out of reach, the HTTP cache's copy serves. */
export function downloadAtMost(url: URL, limit: number, signal?: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
  const attempt = (cache: RequestCache) => download(url, { cache, signal }, (response) => readAtMost(response, limit));
  return attempt('no-cache').catch((error: unknown) => {
    if (!hasCode(error, 'unreachable-file')) throw error;
    return attempt('force-cache');
  });
}

/** The HTTP cache may hold a bad copy of a file that has since been repaired, so a failure gets a try that skips it. */
export async function retryUncached<T>(usual: RequestCache, attempt: (cache: RequestCache) => Promise<T>): Promise<T> {
  try {
    return await attempt(usual);
  } catch (error) {
    if (hasCode(error, 'unreachable-file')) throw error;
    return attempt('reload');
  }
}
