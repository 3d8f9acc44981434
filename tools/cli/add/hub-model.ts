import { downloadFile, listFiles, type ListFileEntry } from '@huggingface/hub';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { hashFile } from '../files.js';
import { download } from './download.js';
import { retry } from './retry.js';

/** What the importer reads. Of each group, only the first pattern that matches a file counts. */
const WANTED = [
  [/^((generation_|tokenizer_)?config\.json|(target_)?vocab\.json|README\.md)$/],
  [/^[\w.-]+\.safetensors(\.index\.json)?$/, /^pytorch_model[\w-]*\.bin(\.index\.json)?$/],
  [/^(spiece\.model|[\w.-]+\.spm)$/, /^tokenizer\.json$/],
];

/** The hub gives the SHA-256 of a large file, and Git's object id of a small one. */
async function checkHash(path: string, { lfs, oid, size }: ListFileEntry): Promise<void> {
  const hash = lfs ? createHash('sha256') : createHash('sha1').update(`blob ${size}\0`);
  if ((await hashFile(path, hash)) !== (lfs?.oid ?? oid)) throw new Error('its hash is not the one that the hub lists');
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
    const { hubUrl, repo } = this.#request;
    const { path: name, size } = file;
    const path = join(folder, name);
    // With this the client skips its probe of the file, which fails on mirrors that send no ETag with a range.
    const downloadInfo = { url: `${hubUrl}/${repo}/resolve/main/${name}`, size, etag: '' };
    const open = async (start: number) => {
      const blob = start < size ? await downloadFile({ ...this.#request, path: name, downloadInfo }) : undefined;
      return { start, size, chunks: (blob?.slice(start) ?? new Blob([])).stream() };
    };
    await download({ name, maxBytes: size, open, check: () => checkHash(path, file) }, path).catch((error: unknown) => {
      throw new Error(`${name} of ${repo} could not be downloaded`, { cause: error });
    });
  }
}
