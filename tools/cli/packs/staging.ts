import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { clearProgress } from '../terminal/progress.js';

const PREFIX = '.sotto-staging-';
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** Removes what a process left that was killed outright. */
function sweep(parent: string): void {
  for (const name of readdirSync(parent).filter((entry) => entry.startsWith(PREFIX))) {
    if (!isRunning(parseInt(name.slice(PREFIX.length)))) rmSync(join(parent, name), { recursive: true, force: true });
  }
}

/** Runs `work` with a temporary folder inside `parent`, from where a move is atomic. It is removed, also on Ctrl-C. */
export async function withStaging<T>(parent: string, work: (staging: string) => Promise<T>): Promise<T> {
  mkdirSync(parent, { recursive: true });
  sweep(parent);
  const staging = mkdtempSync(join(parent, `${PREFIX}${process.pid}-`));
  const cleanUp = () => {
    clearProgress();
    rmSync(staging, { recursive: true, force: true, maxRetries: 3 });
  };
  const interrupt = (signal: (typeof SIGNALS)[number]) => {
    cleanUp();
    console.error(`sotto: Stopped by ${signal}. The packs in ${parent} are whole.`);
    process.exit(128 + constants.signals[signal]);
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await work(staging);
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    cleanUp();
  }
}
