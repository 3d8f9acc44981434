import { defineConfig } from 'vitest/config';

// The tests run what `make build` left in dist/.
export default defineConfig({
  test: {
    include: ['tests/**/*.test.js'],
    globalSetup: 'tests/support/tiny-models.js',
    maxWorkers: '100%',
    // These only end a test that hangs. The machine may be busy with the linters and the other suites.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    server: { deps: { external: [/\/dist\//] } },
  },
});
