import { defineConfig } from 'vitest/config'
import { digestVersion } from './scripts/digest-version.js'
import { onWindows } from './tests/support/windows-suite.js'

export default defineConfig({
  define: digestVersion(),
  test: {
    include: ['tests/**/*.test.js'],
    exclude: ['**/node_modules/**', 'tests/{wine,windows}/**'],
    ...(process.platform === 'win32' && onWindows()),
    reporters: ['default', './tests/support/no-skips.js'],
    // Generous, because a real agent starts slowly on a busy machine. No test asserts on time.
    testTimeout: 90_000,
    hookTimeout: 30_000,
    // One more than the cores that CI has, since many tests wait for an agent.
    maxWorkers: 3,
  },
})
