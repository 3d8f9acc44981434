import { downloadFile, HubApiError, listFiles, type ListFileEntry } from '@huggingface/hub';
import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { join } from 'node:path';
import pRetry from 'p-retry';
import { writeFile, WriteError } from './files.js';
import { megabytes, showProgress } from './progress.js';

/** What the importer reads. Of each group, only the first pattern that matches a file counts. */
const WANTED = [
  [/^((generation_|tokenizer_)?config\.json|(target_)?vocab\.json|README\.md)$/],
  [/^[\w.-]+\.safetensors(\.index\.json)?$/, /^pytorch_model[\w-]*\.bin(\.index\.json)?$/],
  [/^(spiece\.model|[\w.-]+\.spm)$/, /^tokenizer\.json$/],
];

/** The hub has answered no, and would again. */
export function isRefusal(error: unknown): error is HubApiError {
  return error instanceof HubApiError && error.statusCode < 500 && ![408, 429].includes(error.statusCode);
}

function retry<T>(action: () => Promise<T>): Promise<T> {
  const attempt = () =>
    action().catch((error: unknown) => {
      // p-retry takes most of fetch's TypeErrors for bugs, and would give up.
      throw error instanceof TypeError ? new Error('the connection failed', { cause: error.cause ?? error }) : error;
    });
  const shouldRetry = ({ error }: { error: Error }) => !isRefusal(error) && !(error instanceof WriteError);
  return pRetry(attempt, { retries: 3, minTimeout: 300, shouldRetry });
}

/** The hub gives the SHA-256 of a large file, and Git's object id of a small one. */
async function hasListedHash(path: string, { lfs, oid, size }: ListFileEntry): Promise<boolean> {
  const hash = lfs ? createHash('sha256') : createHash('sha1').update(`blob ${size}\0`);
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest('hex') === (lfs?.oid ?? oid);
}

/** A model on Hugging Face, or on the mirror that HF_ENDPOINT names. */
export class HubModel {
  readonly #request;

  constructor(repo: string) {
    const hubUrl = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
    this.#request = { repo, hubUrl, accessToken: process.env.HF_TOKEN || undefined };
  }

  async list(): Promise<ListFileEntry[]> {
    const files = await retry(async () => {
      const entries = [];
      for await (const entry of listFiles(this.#request)) if (entry.type === 'file') entries.push(entry);
      return entries;
    });
    const matching = (pattern: RegExp) => files.filter(({ path }) => pattern.test(path));
    return WANTED.flatMap((group) => group.map(matching).find((found) => found.length > 0) ?? []);
  }

  async download(file: ListFileEntry, folder: string): Promise<void> {
    const path = join(folder, file.path);
    writeFile(path, '');
    await retry(() => this.#resume(file, path)).catch((error: unknown) => {
      throw new Error(`${file.path} of ${this.#request.repo} could not be downloaded`, { cause: error });
    });
  }

  /** Goes on from the bytes that an earlier attempt left. */
  async #resume(file: ListFileEntry, path: string): Promise<void> {
    // With this the client skips its probe of the file, which fails on mirrors that send no ETag with a range.
    const { hubUrl, repo } = this.#request;
    const downloadInfo = { url: `${hubUrl}/${repo}/resolve/main/${file.path}`, size: file.size, etag: '' };
    const blob = (await downloadFile({ ...this.#request, path: file.path, downloadInfo })) as Blob;
    let length = statSync(path).size;
    if (length < file.size) {
      for await (const chunk of blob.slice(length).stream()) {
        writeFile(path, chunk, 'a');
        length += chunk.length;
        if (length > file.size) break;
        showProgress(`Downloading ${file.path}: ${megabytes(length)} of ${megabytes(file.size)}`);
      }
    }
    if (length < file.size) throw new Error(`it ended after ${length} of ${file.size} bytes`);
    if (await hasListedHash(path, file)) return;
    writeFile(path, '');
    throw new Error('its hash is not the one that the hub lists');
  }
}
