import { describeError, SottoError, type ErrorCode } from '../../../web/src/errors.js';
import { RedirectError } from './client.js';
import { fault, type Finding } from './report.js';

const UPLOAD_AGAIN =
  "Run sotto init again, upload the whole folder, and purge the CDN's cache. Turn off whatever minifies or rewrites its files.";

const FIXES: Partial<Record<ErrorCode, string>> = {
  'missing-file': 'Upload the whole folder that sotto init wrote, and see that the host leaves out no kind of file.',
  'html-page': "Upload the file, and exempt Sotto's folder from the rule that answers with a page.",
  'unreachable-file':
    "See that the address is right and the file is uploaded and public, with no login or bot check before it. The host's log may say more.",
};

/** What to tell the owner of a file that could not be fetched, or was not what it should be. */
export function explainFailure(error: unknown): Finding {
  const problem = describeError(error);
  if (error instanceof RedirectError) {
    return fault(problem, 'Remove the redirect, or use its target in your pages and check that address.');
  }
  if (isUndecodable(problem)) {
    return fault(problem, 'Send Content-Encoding only with files that are compressed in that way.');
  }
  return fault(problem, (error instanceof SottoError ? FIXES[error.code] : undefined) ?? UPLOAD_AGAIN);
}

/** The words of zlib and of Brotli. */
const isUndecodable = (problem: string) => /incorrect header check|Decompression failed/.test(problem);
