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
