import { defineConfig } from '@playwright/test'

export default defineConfig({
  testMatch: 'pictures.spec.js',
  outputDir: '../test-results/pictures',
  workers: 1,
  timeout: 600_000,
  expect: { timeout: 60_000 },
  reporter: 'list',
  projects: [{ name: 'desktop' }],
})
