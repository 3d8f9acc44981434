import { readFileSync } from 'node:fs';
import { cpus, machine, platform } from 'node:os';

/** Those that decide how fast an 8-bit dot product is, on x86 and on Arm. */
const FLAGS = ['avx2', 'avx_vnni', 'avx512f', 'avx512_vnni', 'amx_int8', 'asimddp', 'i8mm'];

export function describeProcessor(): string {
  const name = `${cpus()[0]?.model ?? 'Unknown processor'}, ${machine()}, ${cpus().length} cores`;
  if (platform() !== 'linux') return name;
  const present = new Set(readFileSync('/proc/cpuinfo', 'utf8').split(/\s+/));
  return `${name} (${FLAGS.filter((flag) => present.has(flag)).join(', ')})`;
}
