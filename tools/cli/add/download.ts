import { statSync } from 'node:fs';
import { appendChunks, writeFile } from '../files.js';
import { megabytes, showProgress } from '../terminal/progress.js';
import { fetchOk, retry } from './retry.js';

/** The end of a remote file. */
export interface Remainder {
  /** Where `chunks` begin: 0 if the server cannot resume. */
  start: number;
  /** Of the whole file, if the server says. */
  size?: number;
  chunks: AsyncIterable<Uint8Array>;
}

export interface RemoteFile {
  /** For the progress line. */
  name: string;
  maxBytes: number;
  open: (start: number) => Promise<Remainder>;
  /** Throws if the finished download is not the right file. */
  check: () => Promise<void>;
}

/** After a dropped connection it goes on from the bytes that it has. After a failed check it starts again. */
export function download({ name, maxBytes, open, check }: RemoteFile, path: string): Promise<void> {
  writeFile(path, '');
  return retry(async () => {
    const { start, size, chunks } = await open(statSync(path).size);
    if (start === 0) writeFile(path, '');
    await appendChunks(path, chunks, maxBytes, (length) =>
      showProgress(`Downloading ${name}: ${megabytes(length)}${size ? ` of ${megabytes(size)}` : ''}`),
    );
    await check().catch((error: unknown) => {
      writeFile(path, '');
      throw error;
    });
  });
}

export async function openUrl(url: string, wanted: number): Promise<Remainder> {
  const response = await fetchOk(url, { headers: wanted > 0 ? { range: `bytes=${wanted}-` } : {} });
  const start = response.status === 206 ? wanted : 0;
  const length = response.headers.get('content-length');
  return { start, size: length ? start + Number(length) : undefined, chunks: response.body ?? new Blob([]).stream() };
}
