import { showProgress } from '../terminal/progress.js';
import type { Answer, Client } from './client.js';
import { explainFailure } from './failures.js';
import { checkHeaders } from './headers.js';
import { fault, type Finding } from './report.js';

const isGzip = (bytes: Uint8Array) => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** Fetches the files that a browser would load, and collects what is wrong with them. */
export class Inspector {
  readonly findings: Finding[] = [];
  files = 0;
  readonly #client: Client;
  readonly #page: URL | undefined;

  constructor(client: Client, page: URL | undefined) {
    this.#client = client;
    this.#page = page;
  }

  /** `accept` throws if the content is wrong. That is then the only finding, and the result is undefined. */
  async inspect<T>(url: URL, accept: (answer: Answer) => T | Promise<T>): Promise<T | undefined> {
    this.files += 1;
    showProgress(`Checking file ${this.files}`);
    let answer: Answer | undefined;
    try {
      answer = await this.#client.get(url);
      const result = await accept(answer);
      this.findings.push(...checkHeaders(url, answer, this.#page));
      return result;
    } catch (error) {
      const fix = 'Upload the files uncompressed, or send Content-Encoding: gzip with those that are compressed once.';
      const packed = answer && isGzip(answer.bytes);
      this.findings.push(packed ? fault(`${url.href} arrives as gzip data`, fix) : explainFailure(error));
      return undefined;
    }
  }
}
