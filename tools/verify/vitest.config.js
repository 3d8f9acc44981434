import { defineConfig } from 'vitest/config';
import tests from '../../vitest.config.js';

// The slow checks in a browser: the GPU executor, a real language model, and the fault runs at their full length.
export default defineConfig({
  test: {
    ...tests.test,
    include: ['tests/browser/*.verify.js', 'tests/browser/faults/*.test.js'],
    env: { FAULT_RUNS: 'long' },
    testTimeout: 3_600_000,
    fileParallelism: false,
  },
});
