import { defineConfig } from 'vitest/config';
import tests from '../../vitest.config.js';

// The slow checks of installing: from a git URL, from a wheel, and in Firefox.
export default defineConfig({
  test: { ...tests.test, include: ['tests/install/*.verify.js'], fileParallelism: false },
});
