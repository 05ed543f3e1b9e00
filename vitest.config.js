import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['tests/**/*.test.js'],
    reporters: ['default', './tests/support/no-skips.js'],
    // Generous, because a real agent starts slowly on a busy machine. No test asserts on time.
    testTimeout: 90_000,
    hookTimeout: 30_000,
    maxWorkers: 2,
  },
})
