/** The rows of a step, and the passes in which they run. */
import { floatsOf, integersOf, padded } from './recording.js';

/** `Accelerator::Row` of the core, with its values. */
export interface Row {
  parent: number;
  position: number;
  source: number;
  asked: number;
  /** Padded. */
  embedded: Float32Array;
  /** Its place among the step's rows, and how many tokens the rows before it asked for. */
  index: number;
  askedBefore: number;
}

/** The biases and the logits grow with the rows of a pass. */
const MAX_PASS_ROWS = 256;

export function readRows(rowBytes: Uint8Array, embeddedBytes: Uint8Array): Row[] {
  const words = integersOf(rowBytes);
  const values = floatsOf(embeddedBytes);
  const length = words.length / 4;
  const stride = padded(values.length / length);
  let total = 0;
  return Array.from({ length }, (_, index) => {
    const [parent = 0, position = 0, source = 0, asked = 0] = words.subarray(4 * index);
    const embedded = values.subarray(index * stride, (index + 1) * stride);
    total += asked;
    return { parent, position, source, asked, embedded, index, askedBefore: total - asked };
  });
}

export function joinEmbedded(rows: Row[], width: number): Float32Array {
  const values = new Float32Array(rows.length * width);
  rows.forEach(({ embedded }, index) => values.set(embedded.subarray(0, width), index * width));
  return values;
}

/**
 * Attention can see a parent that is in the same pass. A recurrent unit needs its parent's finished state, so
 * there a row waits for the pass after its parent's.
 */
export function inPasses(rows: Row[], firstNode: number, isRecurrent: boolean): Row[][] {
  const waves: Row[][] = [];
  const waveOf: number[] = [];
  for (const row of rows) {
    const wave = isRecurrent ? (waveOf[row.parent - firstNode] ?? -1) + 1 : 0;
    waveOf.push(wave);
    (waves[wave] ??= []).push(row);
  }
  return waves.flatMap((wave) =>
    Array.from({ length: Math.ceil(wave.length / MAX_PASS_ROWS) }, (_, pass) =>
      wave.slice(pass * MAX_PASS_ROWS, (pass + 1) * MAX_PASS_ROWS),
    ),
  );
}
