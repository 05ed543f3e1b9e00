import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'tests/e2e',
  testMatch: '*.spec.js',
  workers: 1,
  forbidOnly: true,
  // Generous, because a real agent starts slowly on a busy machine. No test asserts on time.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: [['list'], ['./tests/support/no-skips.js']],
  projects: [{ name: 'desktop' }, { name: 'browser', testIgnore: 'desktop/**' }],
})
