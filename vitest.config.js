import { configDefaults, defineConfig } from 'vitest/config'

// When Codex may run commands, it keeps a /tmp/.git for the length of each. Any other agent's test would find that above its workspace.
const ALONE = 'tests/engine/agents/setups.test.js'

export default defineConfig({
  test: {
    reporters: ['default', './tests/support/no-skips.js'],
    // Generous, because a real agent starts slowly on a busy machine. No test asserts on time.
    testTimeout: 90_000,
    hookTimeout: 30_000,
    maxWorkers: 2,
    projects: [
      {
        extends: true,
        test: { name: 'together', include: ['tests/**/*.test.js'], exclude: [...configDefaults.exclude, ALONE] },
      },
      { extends: true, test: { name: 'alone', include: [ALONE], sequence: { groupOrder: 1 } } },
    ],
  },
})
