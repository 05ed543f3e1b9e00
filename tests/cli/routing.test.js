import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { byDescription } from '../support/choosing.js'
import { sandboxed, skillwalk } from '../support/cli.js'
import { isFull } from '../support/full.js'
import { described, GREEDY, NARROW, OVERLAPPING, VAGUE, writeLibrary } from '../support/overlapping.js'
import { AGENT_IDS, writeFiles } from '../support/sandbox.js'

async function open(skills = OVERLAPPING, options = {}) {
  const sandbox = await sandboxed({ scripts: [byDescription], ...options })
  const root = writeLibrary(join(sandbox.root, '技能 library'), skills)
  return {
    ...{ sandbox, root },
    route: (...args) => skillwalk(sandbox, ['run', root, '--routing', '--agent', 'claude', '--samples', '1', ...args]),
    async blockers(env) {
      const { json } = await skillwalk({ env: { ...sandbox.env, ...env } }, ['gate', join(root, 'tides'), '--json'])
      expect(json.targets).toEqual([])
      return json.blockers
        .filter(({ source }) => source === 'routing')
        .map(({ kind, message }) => `${kind}: ${message}`)
    },
  }
}

function commit(cwd, { env }) {
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'First'],
  ])
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], { cwd, env })
}

test('two overlapping descriptions come first and block the release, and a fix to the other skill clears it', async () => {
  const { root, route, blockers } = await open()
  const { status, json } = await route('--json')
  expect(json.routing).toEqual([
    { expected: 'tides', loaded: 'moon', count: 1 },
    { expected: 'moon', loaded: 'moon', count: 1 },
  ])
  expect([status, json.skills.map(({ name, exitCode }) => `${name} ${exitCode}`)]).toEqual([1, ['moon 0', 'tides 1']])
  expect(await blockers()).toEqual([expect.stringMatching(/^failed: .* loaded moon first on Claude Code/)])

  writeFiles(root, { 'moon/SKILL.md': described('moon', NARROW) })
  const fixed = await route('--case', 'low water')
  expect([fixed.status, fixed.stdout]).toEqual([0, expect.stringContaining('1 of 1 measured attempts')])
  expect(await blockers()).toEqual([])
})

test('a dry run says what the agent would leave out, and which skills cannot take part', async () => {
  const long = Array.from({ length: 30 }, (_, at) => [`long-${at + 10}`, ['word '.repeat(200), [`Prompt ${at}`]]])
  const { sandbox, root, route } = await open({ ...OVERLAPPING, ...Object.fromEntries(long) })
  writeFiles(root, {
    'twin/SKILL.md': described('Tides', GREEDY),
    'moon/SKILL.md': described('moon', GREEDY, 'disable-model-invocation: true\n'),
  })
  const { status, stdout, stderr } = await route('--dry-run')
  expect(stderr).toMatch(/about 7 skills by name only: long-33,/)
  expect(stderr).toMatch(/Claude Code will not offer moon to the model/)
  expect(stderr).toMatch(/twin is left out, because tides has the same name/)
  expect([status, stdout, sandbox.model.requests]).toEqual([3, expect.stringContaining('31 attempts'), []])
})

if (isFull) {
  test('a skill with unusable configurations stops no other, and a removed skill reroutes them all', async () => {
    const { sandbox, root } = await open({ ...OVERLAPPING, stars: ['Star charts.'] })
    writeFiles(root, {
      'skillwalk.yaml': 'targets: [claude]',
      'moon/skillwalk.yaml': 'targets: [{agent: claude, rule: gone.md}]',
    })
    commit(root, sandbox)
    rmSync(join(root, 'stars'), { recursive: true })
    const { status, json } = await skillwalk(sandbox, [
      'run',
      root,
      '--routing',
      '--changed',
      'HEAD',
      '--dry-run',
      '--json',
    ])
    const skills = json.skills.map(({ name, planned, error }) => [name, planned, Boolean(error)])
    expect([status, skills]).toEqual([
      3,
      [
        ['moon', 0, true],
        ['tides', 3, false],
      ],
    ])
  })

  test('each agent is stopped at the first load, whichever skill that is', async () => {
    const skills = { ...OVERLAPPING, moon: [GREEDY] }
    const { sandbox, root } = await open(skills, { agents: AGENT_IDS })
    // Left to go on, it would load the right skill next.
    sandbox.model.scripts.unshift({
      prompt: /water/,
      steps: (turn) => [...byDescription.steps(turn), { skill: 'tides', delay: 500 }],
    })
    const args = ['--routing', '--agent', AGENT_IDS.join(), '--send-descriptions', '--samples', '1', '--json']
    const { json } = await skillwalk(sandbox, ['run', root, ...args])
    expect(json.routing).toEqual([{ expected: 'tides', loaded: 'moon', count: 4 }])
  })

  test('none, a built-in skill and an error are three things, and --needed and --changed send only what they must', async () => {
    const prompts = ['When is low water at the harbour tide?', 'Unrelated', 'Simplify', 'Broken']
    const { sandbox, root, route, blockers } = await open({ ...OVERLAPPING, tides: [VAGUE, prompts] })
    const broken = { prompt: 'Broken', steps: [{ status: 400 }] }
    sandbox.model.scripts.unshift(broken, { prompt: 'Simplify', steps: [{ skill: 'simplify' }] })
    commit(root, sandbox)

    const { stdout } = await route()
    expect(stdout).toMatch(/1 of 4 measured attempts loaded the expected skill first\. 1 attempt was not measured\./)
    expect(stdout).toMatch(/tides → moon[^]*tides → simplify \(built-in\)[^]*tides → No skill/)
    expect(stdout).toContain(GREEDY)
    expect(await route('--case', 'Broken', '--json')).toMatchObject({ status: 3, json: { routing: [] } })

    const planned = async (...args) => (await route('--dry-run', '--json', ...args)).json.planned
    writeFiles(root, { 'moon/SKILL.md': `${described('moon', GREEDY)}One more step.\n` })
    expect([await planned('--needed'), await planned('--changed', 'HEAD')]).toEqual([1, 1])

    const [record, elsewhere] = [join(sandbox.root, 'record.json'), { SKILLWALK_HOME: join(sandbox.root, 'other') }]
    await skillwalk(sandbox, ['export', join(root, 'tides'), '--format', 'json', '--out', record])
    await skillwalk({ env: { ...sandbox.env, ...elsewhere } }, ['import', record])
    expect(await blockers(elsewhere)).toEqual(Array(3).fill(expect.stringMatching(/^failed/)))

    writeFiles(root, { 'moon/SKILL.md': described('moon', NARROW) })
    expect([await planned('--needed'), await planned('--changed', 'HEAD')]).toEqual([5, 5])
    expect(await blockers()).toEqual(Array(3).fill(expect.stringMatching(/^stale/)))
  })
}
