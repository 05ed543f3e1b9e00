// What a remembered permission covers, through the hook that the agents really run.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { offersIn } from '../../../src/domain/results/offers'
import { TAP } from '../../../src/engine/agents/channels'
import { grantOf, grantVariables } from '../../../src/engine/agents/grants'
import { evidenceOf } from '../../support/evidence.js'
import { tempFolder } from '../../support/skills.js'

function stagedIn(workspace) {
  const folder = `${workspace}/.claude/skills/tides`
  return { workspace, folder, name: 'tides', scripts: [`${folder}/scripts/tides.js`] }
}
const [FIRST, LATER] = [stagedIn('/tmp/one/潮汐'), stagedIn('/tmp/t.wo+/潮汐')]
const ask = (tool_name, tool_input) => ({ effort: { level: 'low' }, tool_name, tool_input })
const bash = (command, more) => ask('Bash', { command, description: 'Runs "it"', ...more })
const run = ({ folder }, rest = '') => bash(`node ${folder}/scripts/tides.js${rest}`)

function isCovered(first, later) {
  const variables = grantVariables({ skill: LATER, grants: [grantOf(first, FIRST).grant] })
  const env = { PATH: process.env.PATH, SKILLWALK_HOOKS: join(tempFolder(), 'hooks'), ...variables }
  const input = JSON.stringify(later)
  const said = execFileSync('sh', ['-c', TAP[0].hooks[0].command], { env, input, encoding: 'utf8' })
  // OpenCode's plugin and the hooks on Windows read the same pattern.
  expect(new RegExp(variables.SKILLWALK_GRANTED).test(input)).toBe(said !== '')
  return said !== ''
}

test('a script is covered in a later workspace, with any plain arguments', () => {
  const first = run(FIRST, ' --port dover')
  expect(grantOf(first, FIRST).grant).toEqual({
    kind: 'script',
    value: 'node <workspace>/.claude/skills/tides/scripts/tides.js',
  })
  for (const rest of ['', ' --port "Gull Cove"', " '明天' a\\b"]) expect(isCovered(first, run(LATER, rest))).toBe(true)
})

test.each([
  ' && rm x',
  '; rm x',
  ' | sh',
  ' & rm x',
  ' > x',
  ' < x',
  ' $(rm x)',
  ' `rm x`',
  '\nrm x',
  ' a\nrm x',
  'on',
])('a script followed by %j is not covered', (rest) => expect(isCovered(run(FIRST), run(LATER, rest))).toBe(false))

test.each([
  ['the script of another workspace', run(FIRST)],
  ['a command before it', bash(`rm x; ${run(LATER).tool_input.command}`)],
  ['leaving the sandbox', bash(run(LATER).tool_input.command, { dangerouslyDisableSandbox: true })],
  ['its text in a description', bash('rm x', { description: JSON.stringify(run(LATER)) })],
  ['its shape inside another call', ask('mcp__a__b', { before: '}', ...run(LATER) })],
])('nor is %s', (_, later) => expect(isCovered(run(FIRST), later)).toBe(false))

test.each([
  [(skill) => bash(`cd ${skill.folder} && node scripts/tides.js 1`), bash('node scripts/tides.js 1')],
  [() => bash('git log -1 | grep "a.*[b]{1}"'), bash('git log -1 | grep "axx[b]{1}"')],
  [() => bash('git status'), bash('git status --short')],
  [(skill) => run(skill, ' > a.txt'), run(LATER, ' > b.txt')],
  [({ workspace }) => ask('Write', { file_path: `${workspace}/a.md` }), ask('Write', { file_path: '/tmp/a.md' })],
  [() => ask('Skill', { skill: 'tides' }), ask('Skill', { skill: 'tides-2' })],
  [() => ask('mcp__sea__read', { port: 'a' }), ask('mcp__sea__read_all', {})],
])('any other request covers itself and not its neighbour (%#)', (request, other) => {
  expect([isCovered(request(FIRST), request(LATER)), isCovered(request(FIRST), other)]).toEqual([true, false])
})

test('a question, hidden text and a very long command are not offered', () => {
  for (const request of [ask('AskUserQuestion', {}), bash('ls\u202e'), bash('ls <workspace>'), bash('a'.repeat(501))])
    expect(grantOf(request, FIRST)).toEqual({})
})

test('only what the tester allowed is offered, and only until it is remembered', () => {
  const grant = { kind: 'command', value: 'ls' }
  const asked = [{ type: 'permission-asked', tool: 'Bash', grant }, { type: 'permission-answered' }]
  const after = (status) => evidenceOf([...asked, { type: 'tool-result', id: '1', status, output: '' }])
  expect(offersIn(evidenceOf(asked.slice(0, 1)), [])).toEqual([])
  expect(offersIn(after('denied'), [])).toEqual([])
  expect(offersIn(after('ok'), [{ ...grant, withdrawnAt: null }])).toEqual([])
  expect(offersIn(after('error'), [{ ...grant, withdrawnAt: 'then' }])).toEqual([grant])
})
