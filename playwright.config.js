import { defineConfig } from '@playwright/test'
import { isFull } from './tests/support/full.js'

/** No part of these flows differs between the window and a browser. */
const SAME_IN_A_BROWSER = [
  'agents.spec.js',
  'board.spec.js',
  'cases.spec.js',
  'checks.spec.js',
  'gallery.spec.js',
  'history.spec.js',
  'input.spec.js',
  'keyboard.spec.js',
  'keys.spec.js',
  'release.spec.js',
  'replay.spec.js',
  'review-file.spec.js',
  'sampling.spec.js',
  'scores.spec.js',
  'scripts.spec.js',
  'self-test.spec.js',
  'standing.spec.js',
]

/** The window runs these, and another flow of the same file runs in a browser. */
const ONCE_IS_ENOUGH = [
  /each kind of file previews/,
  /a whole walkthrough by keyboard/,
  /fix and retry/,
  /the first screen names what is missing/,
  /checks rerun on save/,
  /a zip opens as a copy/,
]

/** Slow flows over screens that the flow named above them also goes through. No security guard belongs here. */
const ONLY_IN_FULL = [
  // desktop/chinese.spec.js and desktop/gate.spec.js
  /a vague description blocks the release/,
  /a failure, a fix and a retest on two agents/,
  /Sample on a failed case/,
  /a record that fits two skills/,
  /a candidate is set only against/,
  // desktop/chinese.spec.js, with the lint of words
  /no screen, dialog, menu or record has English/,
  // sampling.spec.js, with the command line's tests of models
  /sixteen models/,
  // review-file.spec.js
  /a sign-off is saved for CI/,
  // cases.spec.js, with the engine's tests of workspaces
  /workspaces\.spec/,
  // routing.spec.js
  /routing a library/,
  /improving a description/,
  // desktop/chinese.spec.js, with the engine's tests of the board
  /the board turns ready/,
  /the board gives its notices/,
  // gallery.spec.js
  /a sample has one score/,
  /a walkthrough shows the score/,
  /a sample keeps its own number/,
  /Export in Gallery is of the case/,
  /scores outlast a reworded rubric/,
  /a blind comparison is of the case/,
  /digits, blind choices and Stop/,
  // The other flows of sampling.spec.js
  /counts name their units/,
  /a Codex miss/,
  /the grid names a neighbour/,
  /samplings that were left unfinished/,
  // The other flows of walkthrough.spec.js and standing.spec.js
  /the summary shows a permission/,
  /after a restart the last walkthrough/,
  /a retest reaches the start form/,
  /stray keys/,
  /after a kill no process is left/,
  // The other flows of the same file
  /a page runs as a page test sees it/,
  /an edit and a drafting outlast/,
  /saving JSON suggests a name/,
  /a run shows on the task bar/,
  /mocks answer in the package/,
  /the first screen offers the self-test/,
  /the demo shows every agent/,
]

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
    { name: 'desktop', grepInvert: [/@browser/, ...(isFull ? [] : ONLY_IN_FULL)] },
    {
      name: 'browser',
      testIgnore: ['desktop/**', ...(isFull ? [] : SAME_IN_A_BROWSER)],
      ...(!isFull && { grepInvert: [...ONCE_IS_ENOUGH, ...ONLY_IN_FULL] }),
    },
  ],
})
