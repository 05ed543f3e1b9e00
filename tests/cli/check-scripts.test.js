import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { sandboxed, skillwalk } from '../support/cli.js'
import { skillText } from '../support/skills.js'

test('check --scripts ends after an error, though it has started a parser', async () => {
  const sandbox = await sandboxed({ agents: [] })
  const folder = sandbox.writeSkill('tides', {
    'SKILL.md': skillText(),
    'a.sh': 'true',
    'package.json': '{ "dependencies": { "a": "1" } }',
    'node_modules/a/package.json/not-a-file': '',
  })
  const running = skillwalk(sandbox, ['check', folder, '--scripts'])
  onTestFinished(() => running.child.kill('SIGKILL'))
  expect((await running).status).toBe(2)
})

test('the last line counts the tests that failed, in a library and in one skill', async () => {
  const sandbox = await sandboxed({ agents: [] })
  const tests =
    "const { test } = require('node:test')\ntest('a', () => {})\ntest('b', () => { throw 1 })\ntest('c', () => { throw 1 })"
  const [tides] = ['tides', 'wind'].map((name) =>
    sandbox.writeSkill(name, {
      'SKILL.md': skillText().replace('name: tides', `name: ${name}`),
      'tests/a.test.js': tests,
    }),
  )
  const [library, one] = await Promise.all(
    [join(tides, '..'), tides].map((path) => skillwalk(sandbox, ['check', path, '--scripts'])),
  )
  expect([library.status, library.stdout]).toEqual([
    1,
    expect.stringMatching(/\n2 skills: 0 errors, .*; 4 tests failed, 2 passed\n$/),
  ])
  expect(one.stdout).toMatch(/\n1 skill: 0 errors, .*; 2 tests failed, 1 passed\n$/)
})
