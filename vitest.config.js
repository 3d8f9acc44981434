import { defineConfig } from 'vitest/config';

// The tests run what `make build` left in dist/.
export default defineConfig({
  test: {
    include: ['tests/**/*.test.js'],
    globalSetup: 'tests/support/tiny-models.js',
    testTimeout: 60_000,
    hookTimeout: 120_000,
    server: { deps: { external: [/\/dist\//] } },
  },
});
