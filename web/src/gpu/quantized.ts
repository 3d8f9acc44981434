import type { OnnxGraph } from './onnx.js';
import { padded, type Matrix } from './recording.js';

/** Weights share a scale in blocks of this many. ONNX Runtime's kernel for many rows takes no other size. */
const BLOCK = 32;
/** Adds 128 to four signed bytes, since the operator takes unsigned ones. */
const TO_UNSIGNED = 0x80808080;

/** Adds one product of `input` with all of `matrices`, whose outputs lie side by side. The weights keep their 8 bits. */
export function multiplyQuantized(graph: OnnxGraph, input: string, matrices: [Matrix, ...Matrix[]]): string {
  const { inputs } = matrices[0];
  const outputs = matrices.reduce((sum, matrix) => sum + matrix.outputs, 0);
  const blocks = Math.ceil(inputs / BLOCK);
  const rowBytes = blocks * BLOCK;
  const values = new Uint8Array(outputs * rowBytes);
  const scales = new Float32Array(outputs * blocks);
  const bias = new Float32Array(outputs);

  let row = 0;
  for (const matrix of matrices) {
    bias.set(matrix.bias.subarray(0, matrix.outputs), row);
    for (const [own, scale] of matrix.scales.subarray(0, matrix.outputs).entries()) {
      const start = own * padded(inputs);
      values.set(matrix.values.subarray(start, start + rowBytes), row * rowBytes);
      scales.fill(scale, row * blocks, ++row * blocks);
    }
  }
  const words = new Uint32Array(values.buffer);
  for (let at = 0; at < words.length; at++) words[at] = (words[at] as number) ^ TO_UNSIGNED;

  const operands = [
    input,
    graph.constant('uint8', [outputs, blocks, BLOCK], values),
    graph.constant('float32', [outputs, blocks], scales),
  ];
  if (matrices.some((matrix) => matrix.bias.length > 0))
    operands.push('', '', graph.constant('float32', [outputs], bias));
  return graph.node('ms.MatMulNBits', operands, { K: inputs, N: outputs, bits: 8, block_size: BLOCK });
}
