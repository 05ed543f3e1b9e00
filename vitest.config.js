import { defineConfig } from 'vitest/config'
import { digestVersion } from './scripts/digest-version.js'
import { isFull } from './tests/support/full.js'
import { onWindows } from './tests/support/windows-suite.js'

/** Long tables of scenarios. Shorter tests of the same code stay in the default run. */
const ONLY_IN_FULL = [
  'tests/engine/agents/{cases,claude-outcomes,faults,live-setups,setups,streams}.test.js',
  'tests/engine/agents/{claude-settings,hidden-commands,history,kimi-setups,ordinary-turns,reasonix}.test.js',
  'tests/engine/agents/lived-in-{copilot,kimi,qwen,reasonix}.test.js',
  'tests/engine/walkthrough/survival.test.js',
  'tests/demo/examples.test.js',
  'tests/cli/{proof,release}.test.js',
  'tests/gate/{back-doors,belonging,identity,targets,wrong-answers}.test.js',
]

export default defineConfig({
  define: digestVersion(),
  test: {
    include: ['tests/**/*.test.js'],
    exclude: ['**/node_modules/**', 'tests/{wine,windows}/**', ...(isFull ? [] : ONLY_IN_FULL)],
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
