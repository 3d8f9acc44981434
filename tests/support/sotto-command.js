import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI } from './paths.js';

export const AS_SHIPPED = [process.execPath, CLI];
/** For a few messages, optimising the WebAssembly takes three times as long as all the rest. */
const UNOPTIMISED = [process.execPath, '--liftoff-only', CLI];

/** Starts the command. `output` fills as it writes, and `done` resolves with `{ status, stdout, stderr }`. */
export function startSotto(args, { env, cwd, launcher = UNOPTIMISED } = {}) {
  // A test that forgets its stand-in must fail, and not reach Mozilla's registry.
  const environment = { ...process.env, SOTTO_REGISTRY: 'no stand-in', ...env };
  const child = spawn(launcher[0], [...launcher.slice(1), ...args], { cwd, env: environment });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  // The command may end before it has read all its input.
  child.stdin.on('error', () => {});
  return { child, output, done: once(child, 'close').then(([status]) => ({ status, ...output })) };
}

export function runSotto(args, { input = '', ...options } = {}) {
  const { child, done } = startSotto(args, options);
  child.stdin.end(input);
  return done;
}

/** The command's output. It must succeed. */
export async function sotto(args, options) {
  const { status, stdout, stderr } = await runSotto(args, options);
  if (status !== 0) throw new Error(`sotto ${args.join(' ')} ended with ${status}: ${stderr}`);
  return stdout;
}

export const toJsonl = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
export const fromJsonl = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
