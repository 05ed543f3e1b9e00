import { mkdirSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { checkCollection } from '../../../src/engine/checks/collection'
import { writeFiles } from '../../support/sandbox.js'
import { skillText, tempFolder } from '../../support/skills.js'

const [SAME, OTHER] = [skillText(), skillText('Ask the harbour.')]
const LINK = Symbol('a link to skills/tides/SKILL.md')
const member = (repository, folder, name, description = '') => ({
  ...{ repository, folder, name, description },
  ...{ rules: {}, lines: { name: 2, description: 3 } },
})
const found = (members) => [...checkCollection(members).values()].flat().map(({ severity }) => severity)

test.each([
  ['a link to the one file', { 'skills/tides': SAME, 'more/tides': LINK }, []],
  ['an edition for another agent', { 'skills/tides': SAME, '.codex/skills/tides': OTHER }, []],
  [
    'editions for Kimi Code and Reasonix',
    { 'skills/tides': SAME, 'kimi-code/tides': OTHER, 'reasonix/tides': OTHER },
    [],
  ],
  ['a translation', { 'skills/tides': SAME, 'zh-CN/tides': OTHER }, []],
  ['a test’s fixture', { 'skills/tides': SAME, 'tests/fixtures/tides': OTHER }, []],
  ['a copy that a plugin brings', { 'skills/tides': SAME, 'sea/skills/tides': SAME }, []],
  ['a copy adapted for a plugin', { 'skills/tides': SAME, 'sea/skills/tides': `${SAME}More.` }, []],
  ['two plugins’ own', { 'port/skills/tides': SAME, 'sea/skills/tides': OTHER }, ['note', 'note']],
  ['a copy left beside it', { 'skills/tides': SAME, 'skills/tides copy': SAME }, ['warning', 'warning']],
  ['a build', { 'skills/tides': SAME, 'dist/skills/tides': OTHER }, []],
  ['a mirror', { 'skills/tides': SAME, 'more/tides': SAME }, ['note', 'note']],
  ['two skills', { 'skills/a/tides': SAME, 'skills/b/tides': OTHER }, ['warning', 'warning']],
  ['two skills and a link', { 'skills/tides': SAME, 'a/tides': LINK, 'b/tides': OTHER }, Array(3).fill('warning')],
])('one name: %s', (_, skills, severities) => {
  const root = writeFiles(tempFolder(), {
    'port/.claude-plugin/plugin.json': '{}',
    'sea/.claude-plugin/plugin.json': '{}',
  })
  for (const [folder, text] of Object.entries(skills)) {
    const file = join(root, folder, 'SKILL.md')
    mkdirSync(dirname(file), { recursive: true })
    if (text === LINK) symlinkSync(join(root, 'skills/tides/SKILL.md'), file)
    else writeFiles(dirname(file), { 'SKILL.md': text })
  }
  expect(
    found(
      Object.keys(skills).map((folder) =>
        member(root, join(root, folder), 'tides', skills[folder] === OTHER ? 'Harbours' : 'Tides'),
      ),
    ),
  ).toEqual(severities)
})

test('a family whose descriptions differ by their subject does not overlap', () => {
  const about = (name, sea) =>
    member('/r', `/r/${name}`, name, `Gives tide times and heights for every ${sea} port, harbour or marina`)
  expect(found([about('baltic-tides', 'Baltic'), about('irish-tides', 'Irish')])).toEqual([])
  expect(found([about('baltic-tides', 'Baltic'), about('irish-tides', 'Baltic')])).toEqual(['warning', 'warning'])
})

test('a family is told apart by a name’s ending that only one description has', () => {
  const about = 'Draws charts of tides, currents and winds for any harbour'
  expect(found([member('r', 'a', 'seaplot', about), member('r', 'b', 'seaplot3d', `${about} in 3D`)])).toEqual([])
})
