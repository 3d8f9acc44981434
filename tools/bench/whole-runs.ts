/** Times programs from their start to their end. */
import { spawnSync } from 'node:child_process';
import { openSync } from 'node:fs';
import { figure, printTable } from './markdown.js';

export interface WholeRun {
  name: string;
  /** The larger input, as a count and what it counts. The smaller is a tenth of it. Without one, it runs once. */
  size?: [count: number, unit: string];
  /** The arguments, and a file for standard input after `<`. */
  command: (count: number) => string[];
}

function secondsOf(program: string[], command: string[], env: NodeJS.ProcessEnv): number {
  const [input, args] = command.at(-2) === '<' ? [command.at(-1), command.slice(0, -2)] : [undefined, command];
  const stdin = input === undefined ? 'ignore' : openSync(input, 'r');
  const start = performance.now();
  const { status, stderr } = spawnSync(program[0] as string, [...program.slice(1), ...args], {
    stdio: [stdin, 'ignore', 'pipe'],
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (status !== 0) throw new Error(`${args.join(' ')} failed: ${stderr}`);
  return (performance.now() - start) / 1000;
}

/** A run that fails is marked, and the others go on. */
export function timeWholeRuns(program: string[], runs: WholeRun[], env: NodeJS.ProcessEnv = {}): string[][] {
  return runs.map(({ name, size, command }) => {
    console.error(`timing ${name}`);
    const tenth = Math.ceil((size?.[0] ?? 0) / 10);
    const cells = (size ? [tenth, 10 * tenth] : [0]).map((count) => {
      try {
        return figure(secondsOf(program, command(count), env));
      } catch (error) {
        console.error(error);
        process.exitCode = 1;
        return '**failed**';
      }
    });
    return [`\`${name}\``, size ? `${tenth.toLocaleString('en')} ${size[1]}` : '', ...cells];
  });
}

export function printWholeRuns(program: string, rows: string[][]): void {
  printTable([`\`${program}\``, 'Input', 'Seconds', 'Seconds for ten times as much'], rows);
}
