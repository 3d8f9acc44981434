import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

/** Starts the system's Chromium, headless: the one that $CHROMIUM names, or `chromium` on PATH. */
export function launchChromium(options = {}) {
  const executablePath =
    process.env.CHROMIUM || execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, ...options });
}
