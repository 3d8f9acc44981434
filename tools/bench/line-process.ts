import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Contender, Sample } from './race.js';

/** A program that answers each line of its input with a `Sample` in JSON. It times itself, so the pipe is left out. */
export function startLineProcess(name: string, program: string, args: string[]): Contender & { close(): void } {
  const child = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    name,
    async translate(text) {
      child.stdin.write(`${text}\n`);
      const line = await lines.next();
      if (line.done) throw new Error(`${name} ended without an answer`);
      return JSON.parse(line.value) as Sample;
    },
    close: () => child.stdin.end(),
  };
}
