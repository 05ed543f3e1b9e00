import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sandboxed, skillwalk } from '../support/cli.js'
import { openEngine } from '../support/engine.js'
import { writeFiles } from '../support/sandbox.js'
import { skillText } from '../support/skills.js'

const scripts = [{ prompt: 'Low water', steps: [{ skill: 'tides' }] }]
const rival = (description, body = 'Guess.') => ({
  'SKILL.md': `---\nname: rival\ndescription: ${description}\n---\n${body}\n`,
})

async function declaring(targets, options) {
  const sandbox = await sandboxed({ scripts, ...options })
  sandbox.writeSkill('rival', rival('Buses.'))
  const folder = sandbox.writeSkill('tides', {
    'SKILL.md': skillText(),
    'cases.yaml': '- {prompt: Low water?, should_trigger: true}',
    'skillwalk.yaml': `gate: {reviews: false}\ntargets: ${targets}`,
  })
  const [run, gate] = [['run', '--samples', '1'], ['gate']].map(
    ([command, ...rest]) =>
      (...args) =>
        skillwalk(sandbox, [command, folder, '--json', ...rest, ...args]),
  )
  return { sandbox, folder, run, gate }
}

test('`run` with no agent makes every declared target, and the gate needs each', async () => {
  const targets = '[{agent: claude, model: haiku, with: [../rival]}, codex, claude]'
  const { sandbox, run, gate } = await declaring(targets, { agents: ['claude', 'codex'] })
  expect((await gate()).json.blockers.map(({ message }) => message.split(' on ')[1])).toEqual([
    'Claude Code (haiku, with rival).',
    'Codex.',
    'Claude Code.',
  ])
  expect((await run('--dry-run')).json).toMatchObject({ planned: 3, runId: null })
  expect(sandbox.model.requests).toEqual([])

  const { status, json } = await run()
  expect([status, json.runIds.length, json.cases.map(({ agent, model, verdict }) => [agent, model, verdict])]).toEqual([
    0,
    2,
    [
      ['claude', 'haiku', 'pass'],
      ['codex', null, 'pass'],
      ['claude', null, 'pass'],
    ],
  ])
  const sent = sandbox.model.requests.filter(({ prompt }) => prompt)
  expect(sent.filter(({ raw }) => raw.includes('Buses.')).map(({ model }) => model)).toContainEqual(
    expect.stringContaining('haiku'),
  )
  expect((await gate()).status).toBe(0)
})

test('a cap holds for the whole command, and a target that was not begun is not measured', async () => {
  const { run } = await declaring('[claude, {agent: claude, with: [../rival]}]')
  const { status, json } = await run('--max-attempts', '1')
  expect([status, json.planned, json.cases.map(({ verdict }) => verdict)]).toEqual([3, 1, ['pass', 'not-measured']])
  expect(json.cases[1].attempts[0].reason).toContain('was not started')
})

test('a result goes stale with its neighbour’s description, its rule or its mock, and comes back with them', async () => {
  const { sandbox, run, gate } = await declaring(
    '[{agent: claude, with: ../rival, rule: ../rule.md, mcp: ../mcp.json}]',
  )
  const skills = join(sandbox.root, 'skills')
  const mock = readFileSync(join(import.meta.dirname, '../engine/agents/mcp-server.js'), 'utf8')
  const servers = (env) =>
    JSON.stringify({ mcpServers: { port: { command: 'node', args: [join(skills, 'mock.mjs')], env } } })
  const first = {
    'rival/SKILL.md': rival('Buses.')['SKILL.md'],
    'rule.md': 'Use tides.',
    'mcp.json': servers({ KEY: 'a' }),
    'mock.mjs': mock,
  }
  writeFiles(skills, first)
  expect((await run()).status).toBe(0)
  const after = async (files) => (
    writeFiles(skills, { ...first, ...files }),
    (await gate()).json.blockers.map(({ kind, remedy }) => `${kind}: ${remedy}`).join()
  )
  expect(await after({ 'rival/SKILL.md': rival('Tides.')['SKILL.md'] })).toMatch(
    /^stale: The description of a neighbour/,
  )
  expect(await after({ 'rule.md': 'Never use tides.' })).toMatch(/^stale: The routing rule/)
  expect(await after({ 'mock.mjs': `${mock}// changed\n` })).toMatch(/^stale: An MCP server/)
  expect(
    await after({ 'rival/SKILL.md': rival('Buses.', 'Look it up.')['SKILL.md'], 'mcp.json': servers({ KEY: 'b' }) }),
  ).toBe('')
})

test('flags that name no declared target are said to, and a target that cannot be read blocks', async () => {
  const { run, gate } = await declaring('[{agent: claude, with: [../gone]}]')
  expect((await run('--agent', 'claude', '--dry-run')).stderr).toContain(
    'Claude Code is not among the `targets` in skillwalk.yaml',
  )
  expect((await run('--model', 'haiku')).json.error.message).toContain('but no agent')
  expect(await run()).toMatchObject({ status: 2, json: { error: { message: expect.stringContaining('../gone') } } })
  expect((await gate()).json.blockers[0]).toMatchObject({
    code: 'target-unreadable',
    message: expect.stringContaining('../gone'),
  })
})

test.each([
  ['no file', null],
  ['only a comment', '# Ours'],
  ['other keys, and CRLF', '# Ours\r\nkind: capability # why\r\ngate:\r\n  min_score: 4\r\n'],
  ['a flow map', '{kind: capability}\n'],
  ['targets between other keys', 'kind: capability\ntargets:\n  - gemini\n\n# Ours\ngate: {min_score: 4}\n'],
  ['an empty key', 'targets:\nkind: capability\n'],
])('the app writes targets into a skillwalk.yaml with %s, and changes nothing else', async (_, text) => {
  const { api, engine, folder, sandbox } = await openEngine({ files: { 'skillwalk.yaml': text } })
  const onDisk = () => readFileSync(join(folder, 'skillwalk.yaml'), 'utf8')
  const neighbour = sandbox.writeSkill('rival', rival('Buses.'))
  await api.setTargets([{ agent: 'claude', model: '4.10', with: [neighbour] }, { agent: 'codex' }])
  expect(engine.state.skill.targets.map(({ written }) => written)).toEqual([
    { agent: 'claude', model: '4.10', with: ['../rival'] },
    { agent: 'codex' },
  ])
  await expect(api.setTargets([{ agent: 'claude', rule: 'none.md' }])).rejects.toThrow('none.md')
  await api.setTargets([])
  expect(engine.state.skill.targets).toEqual([])
  for (const line of text?.match(/^(#|kind|gate| +min).*/gm) ?? []) expect(onDisk()).toContain(line)
  if (text?.includes('\r')) expect(onDisk()).toBe(text)
})

test('a repository’s targets have paths from its own file, and a skill can declare none in their place', async () => {
  function before({ root }) {
    mkdirSync(join(root, '.git'))
    writeFiles(root, {
      'skillwalk.yaml': 'targets: [{agent: claude, with: skills/rival}]',
      'skills/rival/SKILL.md': rival('Buses.')['SKILL.md'],
    })
  }
  const { api, engine, folder } = await openEngine({ before })
  expect(engine.state.skill.targets).toMatchObject([{ written: { with: ['../rival'] }, problem: null }])
  await api.setTargets([])
  expect([engine.state.skill.targets, existsSync(join(folder, 'skillwalk.yaml'))]).toEqual([[], true])
})

test('`run` names the slip that keeps it from reading the targets', async () => {
  const { sandbox, folder } = await openEngine({
    cases: [{ prompt: 'Low?' }],
    files: { 'skillwalk.yaml': 'targets: [Claude]' },
  })
  const { status, json } = await skillwalk(sandbox, ['run', folder, '--json'])
  expect([status, json.error.message]).toEqual([2, expect.stringMatching(/skillwalk.yaml:1: `agent`.*one of claude/)])
})
