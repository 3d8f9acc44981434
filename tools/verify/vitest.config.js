import { defineConfig } from 'vitest/config';
import tests from '../../vitest.config.js';

// The slow checks in a browser: the GPU executor, a real language model, and the chat's fault test at its full length.
export default defineConfig({
  test: {
    ...tests.test,
    include: ['tests/browser/*.verify.js', 'tests/browser/widget-faults.test.js'],
    env: { FAULT_MESSAGES: '200' },
    fileParallelism: false,
  },
});
