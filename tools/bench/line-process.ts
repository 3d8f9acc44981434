import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Sample } from './race.js';

/** A program that answers each line of its input with a line. */
export function startLineProcess(name: string, program: string, args: string[]) {
  const child = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const ask = async (text: string) => {
    child.stdin.write(`${text}\n`);
    const line = await lines.next();
    if (line.done) throw new Error(`${name} ended without an answer`);
    return line.value;
  };
  return {
    name,
    ask,
    /** For a program that times itself, so that the pipe is left out, and answers in JSON. */
    translate: async (text: string) => JSON.parse(await ask(text)) as Sample,
    close: () => void child.kill(),
  };
}
