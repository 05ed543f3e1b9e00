import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sandboxed, skillwalk } from '../support/cli.js'
import { skillText } from '../support/skills.js'

test('--fix mends a library, says what it changed, and changes nothing the second time', async () => {
  const sandbox = await sandboxed({ agents: [] })
  const broken = skillText(undefined, 'version: 1.0\n').replace('Tide times.', 'For: tides.')
  const folder = sandbox.writeSkill('a/tides', { 'SKILL.md': broken })
  const ruled = sandbox.writeSkill('b/tides', {
    'SKILL.md': `\ufeff${skillText()}`,
    'skillwalk.yaml': 'rules: {bom: off}',
  })
  const library = join(sandbox.root, 'skills')
  expect(await skillwalk(sandbox, ['check', library])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('--fix can fix 1'),
  })
  expect(readFileSync(join(folder, 'SKILL.md'), 'utf8')).toBe(broken)

  const { status, stdout } = await skillwalk(sandbox, ['check', library, '--fix'])
  expect(status).toBe(0)
  expect(stdout).toContain(
    `${folder}/SKILL.md:3: fixed: Quote the value [front-matter]\n    - description: For: tides.`,
  )
  expect(stdout).toContain('    - version: 1.0\n    + metadata:\n    +   version: "1.0"\n')
  expect(stdout).toContain('2 skills: 2 fixed; 0 errors')
  expect(readFileSync(join(ruled, 'SKILL.md'), 'utf8')).toBe(`\ufeff${skillText()}`)
  const { json } = await skillwalk(sandbox, ['check', library, '--fix', '--json'])
  expect(json.skills.map(({ fixed }) => fixed)).toEqual([[], []])
})

test('a place’s rules fail a check only once it is named, and block the gate once it is declared', async () => {
  const sandbox = await sandboxed({ agents: [] })
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': skillText().replace('Tide times.', 'Tides at <port>.') })
  const check = (...flags) => skillwalk(sandbox, ['check', folder, ...flags])
  const plain = await check()
  expect(plain.status).toBe(0)
  expect(plain.stdout).toMatch(/^\d agents +Loads: Claude Code, Gemini CLI(,| and) OpenCode/m)
  expect(plain.stdout).toContain('claude.ai    Would be refused: The description contains what looks like an XML tag')
  const { status, json } = await check('--for', 'openai', '--for', 'claude-api', '--json')
  expect([status, ...json.skills[0].places.map(({ place, result }) => `${place} ${result}`)]).toEqual([
    1,
    'claude-api refused',
    'openai accepted',
  ])
  const unknown = await check('--for', 'npm')
  expect([unknown.status, unknown.stderr]).toEqual([2, expect.stringContaining('claude-ai, claude-api')])

  sandbox.writeSkill('tides', { 'skillwalk.yaml': 'publish: [claude-ai]' })
  const gate = await skillwalk(sandbox, ['gate', folder])
  expect([gate.status, gate.stdout]).toEqual([1, expect.stringContaining('claude.ai would refuse')])
})
