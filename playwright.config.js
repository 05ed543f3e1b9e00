import { defineConfig } from '@playwright/test'
import { isFull } from './tests/support/full.js'

/** No part of these flows differs between the window and a browser. */
const SAME_IN_A_BROWSER = [
  'cases.spec.js',
  'checks.spec.js',
  'gallery.spec.js',
  'history.spec.js',
  'input.spec.js',
  'keyboard.spec.js',
  'release.spec.js',
  'replay.spec.js',
  'sampling.spec.js',
  'scores.spec.js',
  'scripts.spec.js',
  'self-test.spec.js',
  'standing.spec.js',
]

/** These take long, and a shorter flow in the same file already runs in a browser. */
const SLOW_TWICE = [/each kind of file previews/, /a page runs as a page test sees it/, /fix and retry/, /stray keys/]

export default defineConfig({
  testDir: 'tests/e2e',
  testMatch: '*.spec.js',
  workers: 2,
  forbidOnly: true,
  // Generous, because a real agent starts slowly on a busy machine. No test asserts on time.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: [['list'], ['./tests/support/no-skips.js']],
  projects: [
    { name: 'desktop', grepInvert: /@browser/ },
    {
      name: 'browser',
      testIgnore: ['desktop/**', ...(isFull ? [] : SAME_IN_A_BROWSER)],
      ...(!isFull && { grepInvert: SLOW_TWICE }),
    },
  ],
})
