import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sandboxed, skillwalk } from '../support/cli.js'
import { until } from '../support/engine.js'
import { writeFiles } from '../support/sandbox.js'
import { skillText } from '../support/skills.js'

const LOAD = { skill: 'tides' }
const hit = (id, more) => ({ id, request: `Tell me ${id}`, should_trigger: true, ...more })
const miss = (id, more) => hit(id, { should_trigger: false, ...more })

async function withSkill(cases, scripts = {}, { files, ...options } = {}) {
  const sandbox = await sandboxed({
    scripts: Object.entries(scripts).map(([prompt, steps]) => ({ prompt, steps })),
    ...options,
  })
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': skillText(), 'cases.yaml': JSON.stringify(cases), ...files })
  const asked = (text) => sandbox.model.requests.filter(({ prompt }) => prompt?.includes(text))
  const run = (flags, ...more) => skillwalk(sandbox, ['run', folder, ...flags.split(' '), ...more])
  return { sandbox, folder, asked, run }
}
const outcomes = ({ json }) =>
  Object.fromEntries(
    json.cases.map(({ id, verdict, attempts }) => [id, [verdict, ...attempts.map(({ outcome }) => outcome).sort()]]),
  )

test('three samples a case give verdicts and figures, which the record repeats', async () => {
  const { sandbox, folder, run } = await withSkill(
    [hit('flaky'), hit('answered', { contains: ['10:42'] }), miss('moon')],
    {
      flaky: ({ sample }) => (sample === 0 ? [{ say: 'No idea.' }] : [LOAD, { hang: true }]),
      answered: [LOAD, { say: '<b>Noon</b>' }],
    },
  )
  const result = await run('--agent claude --all-samples --json')
  expect(outcomes(result)).toEqual({
    flaky: ['pass', 'loaded', 'loaded', 'not-loaded'],
    answered: ['fail', 'loaded', 'loaded', 'loaded'],
    moon: ['pass', 'not-loaded', 'not-loaded', 'not-loaded'],
  })
  expect(result.status).toBe(1)
  expect(result.stderr).toMatch(/^9 attempts: 3 cases on Claude Code\.\n\[1 of 9, \d+ s left\]/)
  // The two that ended at the load never waited for the model, and are in no mean.
  const figures = {
    triggerRate: { count: 5, of: 6 },
    falseTriggerRate: { count: 0, of: 3 },
    flaky: ['flaky'],
    turnMs: { of: 7 },
  }
  expect(result.json.agents).toMatchObject([{ figures }])

  const record = async (format) => (await skillwalk(sandbox, ['export', folder, '--format', format])).stdout
  expect(JSON.parse(await record('json'))).toMatchObject({
    run: { id: result.json.runId },
    verdicts: { pass: 2, fail: 1 },
    agents: [{ figures }],
  })
  expect(await record('md')).toMatch(/Trigger rate \| 83% \\?\(5 of 6\\?\), 24–99%[^]*Pass 2\/3, flaky[^]*Fail 0\/3/)
  expect([sandbox.agentProcesses(), readdirSync(sandbox.workspaces)]).toEqual([[], []])
})

test('a missing login stops the run at once, and passes no negative case', async () => {
  const { sandbox, run } = await withSkill([miss('a'), miss('b')], { Tell: [{ status: 401 }] })
  const result = await run('--agent claude --concurrency 1 --json')
  expect(result.status).toBe(3)
  expect(result.json.cases.map(({ verdict }) => verdict)).toEqual(['not-measured', 'not-measured'])
  const attempts = result.json.cases.flatMap((each) => each.attempts)
  expect(attempts.filter(({ id }) => id)).toHaveLength(1)
  expect(attempts.map(({ reason }) => reason)).toEqual(Array(6).fill(expect.stringMatching(/log(ged )?in/i)))

  sandbox.model.scripts.length = 0
  const resumed = await run('--resume')
  expect([resumed.status, resumed.stdout]).toEqual([
    0,
    expect.stringContaining(`2 passed, 0 failed. Run ${result.json.runId}`),
  ])
})

test('a rate limit is waited out, and a retry makes only the unmeasured attempts', async () => {
  const { run, asked } = await withSkill([miss('limited'), miss('slow', { timeout: 12 }), hit('missed')], {
    limited: () => (performance.now() < (limitedUntil ??= performance.now() + 1500) ? [{ status: 429 }] : []),
    slow: ({ sample }) => (sample === 0 ? [{ hang: true }] : []),
  })
  let limitedUntil
  const first = await run('--agent claude --samples 1 --json')
  expect(outcomes(first)).toEqual({
    limited: ['pass', 'not-loaded'],
    slow: ['not-measured', 'not-measured'],
    missed: ['fail', 'not-loaded'],
  })
  expect(first.json.cases.find(({ id }) => id === 'slow').attempts[0].reason).toContain('12 seconds')
  expect(first.stderr).toMatch(/is waiting for a rate limit to end\] Claude Code: Not measured: Tell me limited/)
  const second = await run('--retry --json')
  expect(second.stderr).toMatch(/^1 attempt:/)
  expect(outcomes(second)).toMatchObject({ slow: ['pass', 'not-loaded'], missed: ['fail', 'not-loaded'] })
  expect(asked('missed')).toHaveLength(1)
})

test.each(['--max-attempts 1', '--max-cost 0.0001'])('%s stops the run short of a verdict', async (cap) => {
  const { run, asked } = await withSkill([miss('moon')])
  const { status, stdout } = await run(`--agent claude --concurrency 1 ${cap}`)
  expect([status, asked('moon').length]).toEqual([3, 1])
  expect(stdout).toMatch(/limit of .* was reached[^]*--resume to run the remaining 2 attempts/)
})

test.each(['SIGINT', 'SIGKILL'])('%s leaves no agent running, and the run resumes', async (signal) => {
  const { sandbox, run, asked } = await withSkill([miss('moon')], { moon: [{ hang: true }] })
  const running = run('--agent claude')
  await until(() => asked('moon').length === 2)
  expect(sandbox.agentProcesses()).not.toEqual([])
  running.child.kill(signal)
  expect((await running).status).toBe(signal === 'SIGINT' ? 3 : null)
  await until(() => sandbox.agentProcesses().length === 0)

  sandbox.model.scripts.length = 0
  expect(outcomes(await run('--resume --json'))).toEqual({ moon: ['pass', 'not-loaded', 'not-loaded'] })
  expect(readdirSync(sandbox.workspaces)).toEqual([])
})

test('a resume after an edit warns before it spends, and names its revision', async () => {
  const { folder, run } = await withSkill([hit('a'), miss('b')], { 'me a': [LOAD] })
  const first = await run('--agent claude --samples 1 --max-attempts 1 --json')
  writeFiles(folder, { 'SKILL.md': `${skillText()}More.\n` })
  const { status, stdout, stderr } = await run('--resume')
  expect(status).toBe(3)
  const revision = first.json.revision.id.slice(0, 6)
  expect(stderr).toMatch(new RegExp(`1 case are out of date[^]*version ${revision}[^]*1 attempt:`))
  expect(stdout).toMatch(new RegExp(`are out of date[^]*2 passed.*version ${revision}`))
  const again = await run('--resume --json')
  expect(again.json).toMatchObject({ revision: first.json.revision, cases: [{ isStale: true }, { isStale: false }] })
})

test('a neighbour that takes the prompt is named, and an explicit call points at the description', async () => {
  const { sandbox, run } = await withSkill([hit('low water')], {
    'Tell me': ({ prompt }) => (prompt.includes('/tides') ? [] : [{ skill: 'almanac' }]),
  })
  const neighbour = sandbox.writeSkill('almanac', {
    'SKILL.md': skillText('Open the almanac.').replace('tides', 'almanac'),
  })
  const { status, stdout } = await run('--agent claude --samples 1 --explicit --with', neighbour)
  expect(status).toBe(1)
  expect(stdout).toMatch(/FAIL 0\/1[^]*loaded almanac instead[^]*start with the description[^]*never loaded/)
  expect(stdout).not.toContain('--explicit')
})

test('an equal baseline suggests retiring a capability skill', async () => {
  const { run } = await withSkill(
    [hit('when', { contains: ['10:42'] })],
    { when: ({ listed }) => [...(listed.includes('tides') ? [LOAD] : []), { say: 'At 10:42.' }] },
    { files: { 'skillwalk.yaml': 'kind: capability' } },
  )
  const { status, json } = await run('--agent claude --samples 1 --baseline --json')
  expect(json.cases).toMatchObject([
    { attempts: [{ outcome: 'loaded' }], baseline: [{ outcome: 'not-loaded', result: 'pass' }] },
  ])
  expect([status, json.agents[0].baseline]).toMatchObject([0, { result: 'equal', suggestsRetiring: true }])
})

test('a run that measured nothing, or none of its baseline, exits with 3', async () => {
  const { run } = await withSkill([hit('edge', { should_trigger: 'boundary' }), hit('when')], {
    edge: [{ status: 400 }],
    when: ({ listed }) => [listed.includes('tides') ? LOAD : { status: 400 }],
  })
  const exitWith = async (flags) => (await run(`--agent claude --samples 1 ${flags}`)).status
  expect(await exitWith('--case edge')).toBe(3)
  expect(await exitWith('--case when --baseline')).toBe(3)
  // Beside a verdict, a case with nothing to judge changes nothing.
  expect(await exitWith('--case when --case edge')).toBe(0)
})

test('a case with no label is meant to trigger, and what it states in prose is neither sent nor passed unread', async () => {
  const evals = [
    { id: 'silent', prompt: 'Tell me silent' },
    { id: 'free', prompt: 'Tell me free', should_trigger: 'boundary' },
    { id: 'stated', prompt: 'Tell me stated (in metres)（应报错）', expected_output: 'Names the zone' },
  ]
  const { run, asked } = await withSkill(
    [],
    { stated: [LOAD, { say: '16:05' }] },
    { files: { 'evals/evals.json': JSON.stringify({ evals }) } },
  )
  const ran = await run('--agent claude --samples 1 --json')
  expect([ran.status, outcomes(ran), ran.json.agents[0].figures.triggerRate]).toMatchObject([
    1,
    { silent: ['fail', 'not-loaded'], free: ['not-measured', 'not-loaded'], stated: ['not-measured', 'loaded'] },
    { count: 1, of: 2 },
  ])
  expect(ran.json.cases.find(({ id }) => id === 'stated').attempts).toMatchObject([{ unticked: 1 }])
  expect(asked('stated')[0].raw).toContain('Tell me stated (in metres)')
  expect(
    asked('stated')
      .map(({ raw }) => raw)
      .join(),
  ).not.toMatch(/应报错|Names the zone/)
})

test('an agent that is not installed measures nothing, and the others go on', async () => {
  const { run } = await withSkill([miss('moon')])
  const { status, json } = await run('--agent codex,claude --samples 1 --json')
  expect([status, json.cases]).toMatchObject([
    3,
    [
      {
        agent: 'codex',
        verdict: 'not-measured',
        attempts: [{ reason: expect.stringContaining('no `codex` on your PATH') }],
      },
      { agent: 'claude', verdict: 'pass' },
    ],
  ])
})

test('filters and shards choose cases, and a dry run sends nothing', async () => {
  const { sandbox, run } = await withSkill([
    hit('a', { tags: ['smoke'] }),
    miss('b', { tags: ['smoke'] }),
    hit('c'),
    miss('d'),
    hit('明天'),
  ])
  const chosen = async (flags) => (await run(`--agent claude --dry-run --json ${flags}`)).json.cases.map(({ id }) => id)
  expect(await chosen('--tag smoke')).toEqual(['a', 'b'])
  expect(await chosen('--case c --case 明')).toEqual(['c', '明天'])
  expect([await chosen('--shard 1/2'), await chosen('--shard 2/2'), await chosen('--shard 9/9')]).toEqual([
    ['a', '明天', 'd'],
    ['c', 'b'],
    [],
  ])
  expect((await run('--agent claude,codex --baseline --dry-run')).stdout).toContain(
    '48 attempts: 5 cases on Claude Code, Codex. Nothing was sent.',
  )
  expect(sandbox.model.requests).toEqual([])
})

test('a slip in skillwalk.yaml is told before anything is spent, and a skill that cannot be read is refused', async () => {
  const { folder, run } = await withSkill([hit('a')])
  writeFiles(folder, { 'skillwalk.yaml': 'kind: capabilty\n' })
  expect((await run('--agent claude --dry-run')).stderr).toMatch(/skillwalk\.yaml:1: .*capability/)
  writeFiles(folder, { 'SKILL.md': Buffer.from([0xc4, 0xe3, 0xba, 0xc3]) })
  expect(await run('--agent claude --dry-run')).toMatchObject({ status: 2, stderr: expect.stringContaining('UTF-8') })
})

test('the JSON has one shape, whatever was sent', async () => {
  const { run } = await withSkill([hit('a')], { 'me a': [LOAD] })
  const flags = ['--max-attempts 1', '--dry-run', '--shard 2/2', '--samples 0']
  const [capped, dry, empty, refused] = await Promise.all(
    flags.map(async (each) => (await run(`--agent claude --baseline --json ${each}`)).json),
  )
  for (const each of [capped, dry, empty]) {
    expect(Object.keys(each)).toEqual([
      'runId',
      'runIds',
      'revision',
      'planned',
      'notNeeded',
      'cases',
      'agents',
      'cheapest',
      'halts',
      'problems',
    ])
  }
  expect([dry, empty]).toMatchObject([
    { runId: null, planned: 6 },
    { runId: null, planned: 0, cases: [] },
  ])
  expect(Object.keys(dry.cases[0])).toEqual(Object.keys(capped.cases[0]))
  const [made, ...unmade] = [capped, dry].flatMap(({ cases: [{ attempts, baseline }] }) => [...attempts, ...baseline])
  const keysOf = (attempt) => Object.keys(attempt).sort()
  expect(unmade.map(keysOf)).toEqual(Array(11).fill(keysOf({ ...made, code: '', reason: '', remedy: '' })))
  expect(refused).toEqual({
    error: {
      code: 'usage.bad-value',
      message: expect.stringContaining('--samples'),
      remedy: expect.stringContaining('from 1 to 100'),
    },
  })
})

test('bad usage exits with 2 and its cause, and sends nothing', async () => {
  const { sandbox, run } = await withSkill([hit('a')])
  const mcp = join(writeFiles(sandbox.root, { 'mcp.json': '{ "mcpServers": ' }), 'mcp.json')
  for (const [flags, cause] of Object.entries({
    '--samples 1': 'No agent was chosen',
    '--agent cursor': 'Choose from claude',
    '--agent claude --samples 0': 'from 1 to 100',
    '--agent claude --shard 3/2': 'i/n',
    '--agent claude --tag none': 'has the tag',
    '--agent claude --case zzz': 'No case has',
    '--agent claude --with /nowhere': '/nowhere',
    '--agent claude --rule /nowhere': '/nowhere',
    [`--agent claude --mcp ${mcp}`]: 'mcp.json',
    '--agent claude,codex --model m': 'which agent',
    '--agent claude --effort low --effort claude=high': 'both “low” and “high”',
    '--agent claude --samples 2 --samples=3': '--samples takes one value',
    '--agent claude --samples 2 --samples 2 --model a --model a --tag none --tag more': 'has the tag',
    '--agent codex --max-cost 1': 'does not report costs',
    '--resume': 'has no sampling',
    '--resume --samples 5': 'cannot be used with',
  })) {
    expect(await run(flags), flags).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) })
  }
  expect(sandbox.model.requests).toEqual([])
})
