import { fileURLToPath } from 'node:url';

/** The sources in tools/bench/ and their bundles in build/bench/ lie equally deep. */
export const inCheckout = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const CLI = inCheckout('dist/node/cli.js');
