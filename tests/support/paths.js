import { fileURLToPath } from 'node:url';

const inCheckout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const ROOT = inCheckout('');
export const DIST = inCheckout('dist');
export const CLI = inCheckout('dist/node/cli.js');
export const FIXTURES = inCheckout('tests/fixtures');
/** The starter pack. */
export const DEMO_MODELS = inCheckout('models');
/** t5-small and flan-t5-small, as `make published-models` leaves them. */
export const PUBLISHED_MODELS = inCheckout('build/published');
/** tiny-t5 (English and German, both ways) and tiny-fr (English to French), from tiny-models.js. */
export const TINY_MODELS = process.env.SOTTO_TINY_MODELS;
