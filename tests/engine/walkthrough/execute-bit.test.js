import { chmodSync, globSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openEngine } from '../../support/engine.js'

test('a script that is given its execute bit has it in the next attempt, on the same revision', async () => {
  const app = await openEngine({ cases: [{ id: 'low', prompt: 'Low water?' }], files: { 'a.sh': '#!/bin/sh\n' } })
  const isAnyExecutable = () =>
    globSync(join(app.sandbox.workspaces, '*/workspace/.claude/skills/tides/a.sh')).some(
      (path) => statSync(path, { throwIfNoEntry: false })?.mode & 0o100,
    )
  await app.walk('claude')
  const { revision } = app.run()
  expect(isAnyExecutable()).toBe(false)
  chmodSync(join(app.folder, 'a.sh'), 0o755)
  await app.api.runCase('low')
  expect([isAnyExecutable(), app.run().revision]).toEqual([true, revision])
})
