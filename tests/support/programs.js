import { execFile, execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { temporaryFolder } from './folders.js';

/** The path of the first of these programs that is on PATH. */
export function which(...programs) {
  const script = `for program; do command -v "$program" && exit; done; echo "$1 is not on PATH" >&2; exit 1`;
  return execFileSync('sh', ['-c', script, 'which', ...programs], { encoding: 'utf8' }).trim();
}

/** Returns `run(cwd, program, ...args)`, which resolves with the output. With `programs`, PATH has no others. */
export function runnerWith(programs, variables = {}) {
  // `npm exec` hands on the checkout's settings, which a user does not have.
  const env = { ...process.env, npm_config_ignore_scripts: undefined, ...variables };
  if (programs) {
    env.PATH = temporaryFolder();
    for (const program of programs) symlinkSync(which(program), join(env.PATH, basename(program)));
  }
  return async (cwd, program, ...args) =>
    (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 1 << 26 })).stdout;
}
