import { execFileSync } from 'node:child_process'
import { renameSync, rmSync } from 'node:fs'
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
  const { sandbox, root, route, blockers } = await open({ ...OVERLAPPING, moon: [NARROW, OVERLAPPING.moon[1]] })
  commit(root, sandbox)
  writeFiles(root, { 'moon/SKILL.md': described('moon', GREEDY) })
  const gated = async () =>
    (await skillwalk(sandbox, ['gate', root, '--changed', 'HEAD', '--json'])).json.skills.map(
      ({ name, exitCode }) => `${name} ${exitCode}`,
    )
  const { status, json } = await route('--json')
  expect(json.routing).toEqual([
    { expected: 'tides', loaded: 'moon', count: 1 },
    { expected: 'moon', loaded: 'moon', count: 1 },
  ])
  expect([status, json.skills.map(({ name, exitCode }) => `${name} ${exitCode}`)]).toEqual([1, ['moon 0', 'tides 1']])
  expect(await blockers()).toEqual([expect.stringMatching(/^failed: .* loaded moon first on Claude Code/)])
  // The skill that loses its prompt has not changed. Its failure is no fault of an edit to instructions.
  expect(await gated()).toEqual(['moon 3', 'tides 1'])
  commit(root, sandbox)
  writeFiles(root, { 'moon/SKILL.md': `${described('moon', GREEDY)}One more step.\n` })
  expect(await gated()).toEqual(['moon 3'])

  writeFiles(root, { 'moon/SKILL.md': described('moon', NARROW) })
  const fixed = await route('--case', 'low water')
  expect([fixed.status, fixed.stdout]).toEqual([0, expect.stringContaining('1 of 1 measured attempts')])
  expect([await blockers(), await gated()]).toEqual([[], ['moon 3']])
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
  const PLUGIN = {
    '.claude-plugin/plugin.json': '{"name": "sea", "skills": ["./more/"]}',
    'hooks/hooks.json': '{"hooks": {}}',
  }

  test('each skill is offered once, whether or not a case has the plugin, and whether or not the plugin has the skill', async () => {
    const { sandbox, root, route } = await open({})
    writeLibrary(join(root, 'skills'), { moon: [GREEDY], tides: [VAGUE] })
    // Claude Code knows a plugin's skill by its folder.
    renameSync(join(root, 'skills/moon'), join(root, 'skills/luna'))
    writeLibrary(join(root, 'more'), { stars: ['Star charts.'] })
    writeLibrary(join(root, 'drafts'), { winds: ['Wind forecasts.'] })
    const cases = [
      { prompt: 'Low water at the harbour?', should_trigger: true },
      { prompt: 'High water at the harbour?', should_trigger: true, workspace: { plugin: false } },
    ]
    writeFiles(root, {
      ...PLUGIN,
      'skills/tides/cases.yaml': JSON.stringify(cases),
      'skills/tides/skillwalk.yaml': 'workspace: {plugin: true}',
    })
    sandbox.model.scripts.unshift({ prompt: 'Low water', steps: [{ skill: 'sea:luna' }] })
    const { json, stderr } = await route('--json')
    expect(json.routing).toEqual([{ expected: 'tides', loaded: 'moon', count: 2 }])
    const offered = cases.map(({ prompt }) => {
      const { raw } = sandbox.model.requests.find((each) => each.prompt?.includes(prompt))
      return raw
        .match(/(?<=\\n- )(sea:)?(luna|moon|stars|tides|winds)(?=[: ])/g)
        .sort()
        .join()
    })
    expect(offered).toEqual(['sea:luna,sea:stars,sea:tides,winds', 'moon,stars,tides,winds'])

    const tried = await skillwalk(sandbox, [
      'description',
      join(root, 'skills/tides'),
      '--try',
      NARROW,
      '--agent',
      'claude',
      '--dry-run',
    ])
    expect([stderr, tried.stderr]).toEqual(Array(2).fill(expect.stringContaining('hooks will run on this machine')))
  })

  test('a skill with a repository is routed on each model, and an edit to its workspace asks for a new run', async () => {
    const { root, route, blockers } = await open({ ...OVERLAPPING, moon: [GREEDY] })
    writeFiles(root, { 'tides/skillwalk.yaml': 'workspace: {git: true, setup: echo made > made.txt}' })
    const models = ['--model', 'claude-haiku-4-5', '--model', 'claude-opus-4-5', '--run-unconfined']
    const { stdout } = await route(...models)
    expect(stdout.match(/tides → moon +1 of 1/g)).toHaveLength(2)
    expect(stdout).toMatch(/--improve .* --agent claude --model "claude-\w+-4-5"/)
    const planned = async () => (await route(...models, '--needed', '--dry-run', '--json')).json.planned
    expect([await planned(), await blockers()]).toEqual([0, Array(2).fill(expect.stringMatching(/^failed/))])

    writeFiles(root, { 'tides/skillwalk.yaml': 'workspace: {git: true}' })
    expect([await planned(), await blockers()]).toEqual([2, Array(2).fill(expect.stringMatching(/^stale/))])
  })

  test('a dry run says that an agent cuts a long description, however few the skills', async () => {
    const { sandbox, root } = await open({ ...OVERLAPPING, stars: ['word '.repeat(60)] }, { agents: [] })
    const { stderr } = await skillwalk(sandbox, ['run', root, '--routing', '--agent', 'kimi,gemini', '--dry-run'])
    expect(stderr.match(/.* will cut .*/g)).toEqual([
      expect.stringMatching(/^Kimi Code .* 250 characters or so: stars/),
    ])
  })

  test('a dry run says that an agent drops a skill for its name, whatever its own folder is called', async () => {
    const { sandbox, root } = await open(OVERLAPPING, { agents: [] })
    writeFiles(root, { 'moon/SKILL.md': described('月相', GREEDY) })
    const { stderr } = await skillwalk(sandbox, ['run', root, '--routing', '--agent', 'reasonix', '--dry-run'])
    expect(stderr).toContain('Reasonix will not offer 月相 to the model')
  })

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
    expect(json.routing).toEqual([{ expected: 'tides', loaded: 'moon', count: AGENT_IDS.length }])
  })

  test.each([
    ['codex', 'Moon Phases', 'Moon Phases', described('Moon Phases', GREEDY)],
    ['codex', 'moon', 'moon', `---\ndescription: ${GREEDY}\n---\nFollow the steps.\n`],
    ['copilot', 'Moon Phases', 'Moon-Phases', described('Moon Phases', GREEDY)],
    ['gemini', 'sea:moon', 'sea-moon', described('sea:moon', GREEDY)],
  ])('%s names %s as the library does', async (agent, loaded, skill, text) => {
    const { sandbox, root } = await open({ tides: OVERLAPPING.tides }, { agents: [agent] })
    writeFiles(root, { 'moon/SKILL.md': text })
    sandbox.model.scripts.unshift({ prompt: /water/, steps: [{ skill }, { skill: 'tides', delay: 300 }] })
    const { json } = await skillwalk(sandbox, ['run', root, '--routing', '--agent', agent, '--samples', '1', '--json'])
    expect(json.routing).toEqual([{ expected: 'tides', loaded, count: 1 }])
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
