import { locate, readAtMost } from '#platform';
import { describeError, SottoError } from './errors.js';
import { rejectHtml } from './host/file-checks.js';
import type { GlossarySource } from './options.js';
import type { GlossaryFile } from './protocol.js';

const MAX_BYTES = 32 << 20;

async function readSource(
  source: unknown,
  signal?: AbortSignal,
): Promise<{ name: string; bytes: Uint8Array<ArrayBuffer> }> {
  if ((typeof source === 'string' && source !== '') || source instanceof URL) {
    const url = locate(String(source), 'glossary');
    return {
      name: url.protocol === 'data:' ? 'glossary' : String(source),
      bytes: await readAtMost(url, MAX_BYTES + 1, signal),
    };
  }
  if (source instanceof Blob) {
    const name = (source as Partial<File>).name ?? 'glossary';
    const buffer = await source
      .slice(0, MAX_BYTES + 1)
      .arrayBuffer()
      .catch((error: unknown) => {
        throw new SottoError('unreachable-file', `${name} could not be read: ${describeError(error)}`);
      });
    return { name, bytes: new Uint8Array(buffer) };
  }
  return { name: 'glossary', bytes: new TextEncoder().encode(toJson(source)) };
}

function toJson(source: unknown): string {
  try {
    // A Map or a promise would become `{}` without a word.
    return JSON.stringify(source, (key, value: unknown) => {
      const kind = Object.prototype.toString.call(value).slice(8, -1);
      if (kind === 'Array' || kind === 'Object' || (key && (typeof value !== 'object' || !value))) return value;
      throw new Error(`found ${value === '' ? 'an empty string' : kind}`);
    });
  } catch (error) {
    const expected = 'glossary must be a URL, a Blob, or plain arrays and objects';
    throw new SottoError('invalid-argument', `${expected}: ${describeError(error)}`);
  }
}

/** Takes a copy, so that a new worker gets the same terms, whatever has become of the file or the object. */
export async function fetchGlossary(
  source: GlossarySource,
  signal?: AbortSignal,
): Promise<Omit<GlossaryFile, 'sides'>> {
  const { name, bytes } = await readSource(source, signal);
  if (bytes.length > MAX_BYTES) {
    throw new SottoError(
      'too-long',
      `${name} is larger than ${MAX_BYTES >> 20} MiB, which is the limit for a glossary`,
    );
  }
  rejectHtml(name, bytes);
  return { name, content: new Blob([bytes]) };
}
