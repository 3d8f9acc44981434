import { chromium } from 'playwright-core';
import { PATIENCE } from './patience.js';
import { which } from './programs.js';

/**
 * Starts the system's Chromium, headless: the one that $CHROMIUM names, or one on PATH. The headless shell has the same
 * engine, and builds no window for each visitor, which halves the tests' work.
 */
export async function launchChromium(options = {}) {
  const executablePath = process.env.CHROMIUM || which('chromium-headless-shell', 'chromium');
  const browser = await chromium.launch({ executablePath, ...options });
  return browser.on('context', (context) => context.setDefaultTimeout(PATIENCE));
}
