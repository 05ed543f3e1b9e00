import { defineConfig } from 'vitest/config'
import { digestVersion } from './scripts/digest-version.js'
import { onWindows } from './tests/support/windows-suite.js'

export default defineConfig({
  define: digestVersion(),
  test: {
    include: ['tests/**/*.test.js'],
    exclude: ['**/node_modules/**', 'tests/{wine,windows}/**'],
    ...(process.platform === 'win32' && onWindows()),
    setupFiles: ['tests/support/english.js'],
    reporters: ['default', './tests/support/no-skips.js'],
    // Generous, because a real agent starts slowly on a busy machine. No test asserts on time.
    testTimeout: 90_000,
    hookTimeout: 30_000,
    // A third would starve the export's thread, which runs at a low priority.
    maxWorkers: 2,
  },
})
