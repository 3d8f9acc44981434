import { locate, readAtMost } from '#platform';
import { describeError, SottoError } from './errors.js';
import { rejectHtml } from './host/file-checks.js';
import type { GlossarySource } from './options.js';
import type { DataFile, Sides } from './protocol.js';

const MAX_BYTES = 32 << 20;

async function readSource(
  source: unknown,
  kind: string,
  signal?: AbortSignal,
): Promise<{ name: string; bytes: Uint8Array<ArrayBuffer> }> {
  if ((typeof source === 'string' && source !== '') || source instanceof URL) {
    const url = locate(String(source), kind);
    return {
      name: url.protocol === 'data:' ? kind : String(source),
      bytes: await readAtMost(url, MAX_BYTES + 1, signal),
    };
  }
  if (source instanceof Blob) {
    const name = (source as Partial<File>).name ?? kind;
    const buffer = await source
      .slice(0, MAX_BYTES + 1)
      .arrayBuffer()
      .catch((error: unknown) => {
        throw new SottoError('unreachable-file', `${name} could not be read: ${describeError(error)}`);
      });
    return { name, bytes: new Uint8Array(buffer) };
  }
  return { name: kind, bytes: new TextEncoder().encode(toJson(source, kind)) };
}

function toJson(source: unknown, option: string): string {
  try {
    // A Map or a promise would become `{}` without a word.
    return JSON.stringify(source, (key, value: unknown) => {
      const kind = Object.prototype.toString.call(value).slice(8, -1);
      if (kind === 'Array' || kind === 'Object' || (key && (typeof value !== 'object' || !value))) return value;
      throw new Error(`found ${value === '' ? 'an empty string' : kind}`);
    });
  } catch (error) {
    const expected = `${option} must be a URL, a Blob, or plain arrays and objects`;
    throw new SottoError('invalid-argument', `${expected}: ${describeError(error)}`);
  }
}

/** Takes a copy, so that a new worker gets the same terms, whatever has become of the file or the object. */
export async function fetchDataFile(
  kind: DataFile['kind'],
  source: GlossarySource,
  sides: Sides,
  signal?: AbortSignal,
): Promise<DataFile> {
  const { name, bytes } = await readSource(source, kind, signal);
  if (bytes.length > MAX_BYTES) {
    throw new SottoError('too-long', `${name} is larger than ${MAX_BYTES >> 20} MiB, which is the limit for a ${kind}`);
  }
  rejectHtml(name, bytes);
  return { kind, name, content: new Blob([bytes]), sides };
}
