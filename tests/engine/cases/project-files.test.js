import { realpathSync } from 'node:fs'
import { expect, test } from 'vitest'
import { NamedFiles } from '../../../src/engine/cases/fixtures'
import { writeFiles } from '../../support/sandbox.js'
import { tempFolder } from '../../support/skills.js'

test('a project is given without what it keeps for any agent', () => {
  const own = ['.agent/notes.txt', '.github/workflows/ci.yml', 'app.js']
  const ofAgents = [
    ...['.agent/skills/tides/SKILL.md', 'REASONIX.md', 'REASONIX.local.md', 'reasonix.toml', 'QWEN.md', 'AGENTS.md'],
    ...['.qwen/settings.json', '.kimi-code/AGENTS.md', '.github/skills/a/SKILL.md', '.github/copilot-instructions.md'],
  ]
  const folder = writeFiles(tempFolder(), Object.fromEntries([...own, ...ofAgents].map((path) => [`app/${path}`, 'x'])))
  const named = new NamedFiles(realpathSync(folder), null)
  const { files } = named.fixture({ path: 'app', isProject: true, files: [] }, { prompt: 'Go.' })
  expect(files.map(({ name }) => name).sort()).toEqual(own)
})
