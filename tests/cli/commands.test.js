import { existsSync, readFileSync, rmSync, symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sandboxed, skillwalk } from '../support/cli.js'
import { openEngine } from '../support/engine.js'
import { AGENT_IDS } from '../support/sandbox.js'
import { skillText } from '../support/skills.js'

test('check reports each skill of a library, and fails on an error', async () => {
  const sandbox = await sandboxed()
  const good = sandbox.writeSkill('tides', { 'SKILL.md': skillText() })
  const bad = sandbox.writeSkill('.group/broken', { 'SKILL.md': '---\nname: a: b\n---\n' })
  expect((await skillwalk(sandbox, ['check', good])).status).toBe(0)
  const { status, json } = await skillwalk(sandbox, ['check', join(good, '..'), '--json'])
  expect(status).toBe(1)
  expect(json.skills).toMatchObject([
    {
      path: bad,
      name: 'broken',
      findings: expect.arrayContaining([
        expect.objectContaining({ rule: 'front-matter', severity: 'error', file: 'SKILL.md', line: 2 }),
      ]),
    },
    { path: good, name: 'tides' },
  ])
})

test('cases reads a skill or one file', async () => {
  const sandbox = await sandboxed()
  const folder = sandbox.writeSkill('tides', {
    'SKILL.md': skillText(),
    'manual_cases.md': '## Should not trigger\n- 月亮',
    'tests/cases.yaml': '- id: a\n  prompt: A\n  skill_triggered: tides\n  contians: x',
    'broken.yaml': 'a: b: c',
  })
  expect(await skillwalk(sandbox, ['cases', join(folder, 'manual_cases.md'), '--json'])).toMatchObject({
    status: 0,
    json: { cases: [{ prompt: '月亮', expect: 'no-trigger' }], problems: [] },
  })
  expect(await skillwalk(sandbox, ['cases', folder, '--json'])).toMatchObject({
    status: 1,
    json: {
      cases: [{ prompt: '月亮' }, { id: 'a', expect: 'trigger' }],
      problems: [{ file: 'tests/cases.yaml', line: 4 }],
    },
  })
  expect(await skillwalk(sandbox, ['cases', join(folder, 'broken.yaml')])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not valid YAML'),
  })
})

test('variables that switch on a library’s logging do not spoil --json', async () => {
  const sandbox = await sandboxed()
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': skillText(), 'cases.yaml': '- prompt: A' })
  const env = { ...sandbox.env, LOG_TOKENS: '1', LOG_STREAM: '1' }
  expect((await skillwalk({ env }, ['cases', folder, '--json'])).json.cases).toMatchObject([{ prompt: 'A' }])
})

test('export writes a run while the app has the database open, and after the skill has gone', async () => {
  const { api, attempt, run, sandbox, folder, walk } = await openEngine({
    cases: [{ prompt: 'A?', should_trigger: true }],
  })
  await walk('manual')
  const { id } = run()
  await api.stateOutcome(attempt().id, 'loaded', '')
  await api.saveReview(attempt().id, { verdict: 'fail', score: 2, note: '不对', ticks: [] })
  await walk('manual')
  expect(JSON.parse((await skillwalk(sandbox, ['export', folder, '--format', 'json'])).stdout).run.id).toBe(run().id)
  rmSync(folder, { recursive: true })
  const out = join(sandbox.root, 'record.md')
  expect(
    await skillwalk(sandbox, ['export', 'tides', '--run', id.slice(0, 8), '--format', 'md', '--out', out]),
  ).toMatchObject({ status: 0, stdout: '' })
  expect(readFileSync(out, 'utf8')).toContain('不对')
})

test('doctor names the agent’s version, or says how to get it', async () => {
  expect(await skillwalk(await sandboxed(), ['doctor', '--json'])).toMatchObject({
    status: 0,
    json: {
      agents: [{ id: 'claude', version: '2.1.358' }, ...AGENT_IDS.slice(1).map((id) => ({ id, version: null }))],
    },
  })
  expect(await skillwalk(await sandboxed({ agents: [] }), ['doctor'])).toMatchObject({
    status: 3,
    stdout: expect.stringMatching(new RegExp(`Install one of these.*(\\n.+ install .+){${AGENT_IDS.length}}\\n$`)),
  })
  expect((await skillwalk(await sandboxed(), ['doctor'])).stdout).toMatch(
    /^Claude Code +2\.1\.358, .*\nNot installed +Codex, Gemini CLI, .*\n\n.*--try claude\n$/m,
  )
})

test('bad usage and unreadable input exit with 2, in words', async () => {
  const sandbox = await sandboxed()
  const lower = sandbox.writeSkill('lower', { 'skill.md': skillText() })
  for (const [args, words] of [
    [['check'], 'The argument <path> is missing'],
    [['check', join(sandbox.root, 'gone')], 'There is no folder'],
    [['cases', join(lower, '..', '..', 'home')], 'There is no SKILL.md'],
    [['chekc'], 'There is no folder'],
    [['export', 'tides', '--format', 'pdf'], 'html, md'],
    [['export', 'tides', '--format', 'md'], 'has no runs'],
    [['export', 'tides', '--format', 'md', '--format', 'html'], 'run the command once for each'],
    [['serve', '--port', 'x'], 'Give a number'],
  ]) {
    const { status, stdout, stderr } = await skillwalk(sandbox, args)
    expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(words)])
    expect(stderr).not.toMatch(/^\s+at /m)
  }
})

test('an old Node is refused in words', async () => {
  const pretend = 'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"20.19.0"})'
  expect(await skillwalk(await sandboxed(), ['doctor'], ['--import', pretend])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('this is Node 20.19.0'),
  })
})

test('check runs no script unless asked, and then counts them and annotates for GitHub', async () => {
  const sandbox = await sandboxed()
  const canary = join(sandbox.root, 'ran')
  const folder = sandbox.writeSkill('tides', {
    'SKILL.md': skillText('[a](gone,1.md)'),
    'scripts/a.sh': `touch ${canary}`,
    'tests/scripts.yaml': '- script: scripts/a.sh\n- { script: scripts/a.sh, expected: { exit_code: 2 } }',
  })
  expect((await skillwalk(sandbox, ['check', folder, '--json'])).json.skills[0].scripts).toBeUndefined()
  expect(existsSync(canary)).toBe(false)
  const env = { ...sandbox.env, GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: sandbox.root }
  const { status, json, stderr } = await skillwalk({ env }, ['check', folder, '--scripts', '--json'])
  expect([status, json.skills[0].scripts]).toMatchObject([1, { passed: 1, failed: 1 }])
  expect(stderr).toContain('::error file=skills/tides/SKILL.md,line=5,title=references::gone,1.md is not in the skill.')
  expect(stderr).toContain('title=scripts/a.sh::The script exited with code 0, not 2.')
})

test('no tests is no pass', async () => {
  const sandbox = await sandboxed()
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': skillText() })
  expect(await skillwalk(sandbox, ['check', folder, '--scripts', '--json'])).toMatchObject({
    status: 3,
    json: { skills: [{ scripts: { passed: 0, status: 'no-tests' } }] },
  })
})

test('bad skills in a library get findings, and the others are unaffected', async () => {
  const sandbox = await sandboxed()
  const aliases = Array.from({ length: 9 }, (_, i) => `a${i + 1}: &a${i + 1} [${`*a${i},`.repeat(9)}]`).join('\n')
  const bomb = `a0: &a0 x\n${aliases}\n`
  sandbox.writeSkill('bomb', { 'SKILL.md': `---\n${bomb}---\n`, 'skillwalk.yaml': bomb, 'cases.yaml': bomb })
  truncateSync(
    join(sandbox.writeSkill('huge', { 'SKILL.md': skillText(), 'assets/film.dat': '' }), 'assets/film.dat'),
    2 ** 30,
  )
  symlinkSync('SKILL.md', join(sandbox.writeSkill('loop', { 'a.txt': '' }), 'SKILL.md'))
  sandbox.writeSkill('lower', { 'skill.md': skillText().replace('name: tides', 'name: lower') })
  sandbox.writeSkill('manual', { 'skill.md': '# What a skill is' })
  const { status, json } = await skillwalk(sandbox, [
    'check',
    join(sandbox.writeSkill('tides', { 'SKILL.md': skillText() }), '..'),
    '--json',
  ])
  expect(status).toBe(1)
  expect(
    json.skills.map(({ findings }) => findings.filter(({ severity }) => severity === 'error').map(({ rule }) => rule)),
  ).toEqual([['front-matter', 'settings'], ['readable'], ['readable'], ['file-name'], []])
})
