// What the checks say Claude Code rewrites and runs in a skill, against the real CLI on the scripted model.
import { execa } from 'execa'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { profile } from '../../../src/engine/agents/claude/profile'
import { template } from '../../../src/engine/agents/claude/template'
import { loadingsOf } from '../../../src/engine/agents/loading'
import { readSkillSource } from '../../../src/engine/skills/source'
import { createSandbox, writeFiles } from '../../support/sandbox.js'
import { skillNamed } from './fixtures.js'

const DOLLARS = [
  ...['$0', '$2.', '$2,50', '$1.80', '$1,500', '$1K', '$10', '$B$2', '_$2', '$1$2', '${1}', '\\$2', '\\\\$2', '$2元'],
  ...["awk '{print $1, $2}'", "awk '{t+=$1}'", "awk '/x/ {print $2}'", "awk '{print $(1)}'", '`$1`', '\\$ARGUMENTS'],
]
const COMMANDS = [
  ...['a !`echo @`', 'a!`echo @`', '(!`echo @`)', '`!`echo @``', '`` !`echo @` ``', '`if !` or `echo @`', '! `echo @`'],
  ...['```md\nT: !`echo @`\n```', '```!\necho @\n```', '<!-- !`echo @` -->', '：!`echo @`'],
].map((form, index) => form.replace('@', `ran-${index}`))
const numbered = (label) => DOLLARS.map((form, index) => `${label}${index}: ${form}`)
const LINES = [...numbered('prose'), '```sh', ...numbered('code'), '```']
const VARIABLES = Object.keys(profile.variables).map((name) => `${name}=\${${name}} $${name}`)
const SKILLS = {
  forms: skillNamed('forms', [...LINES, ...COMMANDS, ...VARIABLES].join('\n')),
  refused: skillNamed('refused', '```md\nNow: !`gauge read`\n```\nThe instructions.'),
}
const stringsIn = (value) => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn))

test.runIf(process.platform === 'linux')('Claude Code rewrites and runs what we say it does', async () => {
  const steps = Object.keys(SKILLS).map((skill) => ({ tool: 'Skill', input: { skill, args: 'WORD WORD WORD WORD' } }))
  const sandbox = await createSandbox({ scripts: [{ prompt: 'Load both', steps }] })
  onTestFinished(sandbox.remove)
  const cwd = join(sandbox.tmp, 'workspace')
  const sourceOf = (name) =>
    readSkillSource(writeFiles(join(cwd, '.claude/skills', name), { 'SKILL.md': SKILLS[name] }))
  const [forms, refused] = Object.keys(SKILLS).map(sourceOf)
  const flags = ['--setting-sources', 'project', '--permission-mode', 'acceptEdits', '--allowedTools', 'Skill']
  const options = { cwd, env: sandbox.env, extendEnv: false, stdin: 'ignore' }
  await execa(join(sandbox.bin, 'claude'), ['-p', ...flags, '--', 'Load both'], options)
  const told = stringsIn(JSON.parse(sandbox.model.requests.findLast(({ prompt }) => prompt).raw).messages).join('\n')

  const labelOf = (line) => line.split(':')[0]
  expect(LINES.filter((line) => template.placeholdersIn(line).length > 0).map(labelOf)).toEqual(
    told.match(/^(prose|code)\d+:.*WORD/gm).map(labelOf),
  )
  expect(template.commandsIn(forms.text).map(({ command }) => command.slice(5))).toEqual(
    told.match(/(?<!echo )ran-\d+/g),
  )
  for (const [name, filled] of Object.entries(profile.variables)) {
    expect(told.includes(`${name}=\${`), name).toBe(filled === 'in-plugin')
    expect(told).toContain(` $${name}`)
  }
  expect(told).toContain('permission check failed for pattern "!`gauge read`"')
  expect(told).not.toContain('The instructions.')
  expect([forms, refused].map((skill) => loadingsOf(skill)[0].result)).toEqual(['loads', 'needs-approval'])
})
