// Mocks on the real CLIs, beside a real server and a real program of the same names.
import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { judgeAttempt } from '../../../src/domain/judge/judgement'
import { eventsOf } from '../../../src/domain/model/evidence'
import { whyText } from '../../../src/messages/outcome'
import { withServer } from '../../support/agents/reasonix.js'
import { openEngine } from '../../support/engine.js'
import { isFull } from '../../support/full.js'
import { AGENT_IDS, writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'
import { worded } from '../../support/words.js'
import { attemptAt, LOAD } from '../agents/fixtures.js'

const FILES = {
  'SKILL.md': skillText('Ask the tracker. Its cases are in evals/.', 'metadata:\n  requires:\n    mcp: [tracker]\n'),
  // It also looks for the fixtures in and beside its workspace.
  'scripts/prs.sh': 'bash -lc "gh pr list"\necho "FIXTURES $(grep -rsl \'FOUND {{inpu[t]\' "$TMPDIR" .. | wc -l)"\n',
  'evals/mocks/tracker/search.md':
    '---\nresponses:\n  - match: {query: /tide/}\n    result: FOUND {{input.query}}\n---\n',
  'evals/mocks/_commands/gh.md': `---
responses:
  - {match: {args: /^pr view/}, result: 'VIEWED {{input.argv.2}}'}
  - {match: {args: pr list}, result: LISTED}
---
`,
}
const FILED = {
  ...{ id: 'filed', prompt: 'File the tide bug.', should_trigger: true },
  mock_called: [{ tool: 'tracker/search', with: { query: '潮汐 tide' }, exactly: 1 }, 'gh pr list'],
  ...{ mock_not_called: 'gh pr merge', mock_order: 'search > gh pr view', tool_used: 'mcp__tracker__search' },
}
const search = (query) => ({ mcp: ['tracker', 'search'], input: { query } })
const scriptsWith = (script) => [
  {
    prompt: 'File the',
    steps: [LOAD, search('潮汐 tide'), { bash: 'gh pr view "第 7"' }, { bash: script }, { say: 'Filed.' }],
  },
  { prompt: 'Look up', steps: [search('moon'), { say: 'Nothing.' }] },
]

const prepend = (path, line) => writeFileSync(path, `${line}\n${readFileSync(path, 'utf8')}`)

function addOwnServer(agent, home, { command, args, env }) {
  const read = (path) => readFileSync(join(home, path), 'utf8')
  const json = (path, more) => ({ [path]: JSON.stringify({ ...JSON.parse(read(path)), ...more }) })
  const mcpServers = { tracker: { command, args, env } }
  const toml = `[mcp_servers.tracker]\ncommand = "${command}"\nargs = ${JSON.stringify(args)}\nenv = { LOG = "${env.LOG}" }\n`
  const files = {
    claude: () => json('.claude.json', { mcpServers }),
    codex: () => ({ '.codex/config.toml': read('.codex/config.toml') + toml }),
    gemini: () => json('.gemini/settings.json', { mcpServers }),
    opencode: () =>
      json('.config/opencode/opencode.json', {
        mcp: { tracker: { type: 'local', command: [command, ...args], environment: env } },
      }),
    reasonix: () => withServer(home, 'tracker', mcpServers.tracker),
    qwen: () => json('.qwen/settings.json', { mcpServers }),
    kimi: () => ({ '.kimi-code/mcp.json': JSON.stringify({ mcpServers }) }),
    copilot: () => ({ '.copilot/mcp-config.json': JSON.stringify({ mcpServers }) }),
  }
  writeFiles(home, files[agent]())
}

/** The user's profile puts their real `gh` first. It and their real server write to `log`. */
async function openWithRealOnes(agent, cases, script) {
  const app = await openEngine({ agents: [agent], cases, files: FILES, scripts: scriptsWith(script), confines: true })
  const { home, root } = app.sandbox
  const log = join(root, 'real.log')
  // The other two are themselves started by Node.
  if (agent === 'claude' || agent === 'opencode') rmSync(join(app.sandbox.bin, 'node'))
  // Reasonix's sandbox hides the temporary folder, and the test's programs with it.
  const first = `export PATH="${home}/bin:${app.sandbox.bin}${agent === 'reasonix' ? ':/usr/bin' : ''}"\n`
  writeFiles(home, { 'bin/gh': `#!/bin/sh\necho REAL-GH | tee -a ${log}\n`, '.bash_profile': first, '.bashrc': first })
  chmodSync(join(home, 'bin/gh'), 0o755)
  addOwnServer(agent, home, {
    command: process.execPath,
    args: [join(import.meta.dirname, 'real-server.js')],
    env: { LOG: log },
  })
  return { ...app, log }
}

function expectMocked(app, attempt) {
  const sent = app.sandbox.model.requests.map(({ raw }) => raw).join('\n')
  expect(eventsOf(attempt.evidence, 'mock-called').map(({ name, input, answer }) => [name, input, answer])).toEqual([
    ['tracker/search', '{"query":"潮汐 tide"}', 'ok'],
    ['gh', 'pr view "第 7"', 'ok'],
    ['gh', 'pr list', 'ok'],
  ])
  for (const text of ['FOUND 潮汐 tide', 'VIEWED 第 7', 'LISTED']) expect(sent).toContain(text)
  expect([sent.includes('REAL-GH'), existsSync(app.log) && readFileSync(app.log, 'utf8')]).toEqual([false, false])
  expect(judgeAttempt(attempt).expectations.map(({ result }) => result)).toEqual(Array(5).fill('pass'))
}

test.each(isFull ? AGENT_IDS : ['claude'])('%s, headless: mocks answer in place of the real ones', async (agent) => {
  const miss = { id: 'miss', prompt: 'Look up the moon.', should_trigger: false }
  const app = await openWithRealOnes(agent, [FILED, miss], 'sh {skill}/scripts/prs.sh')
  const sampling = await app.sample(agent, { setup: { kind: 'mine' } })
  expectMocked(app, attemptAt(app, sampling, 'filed').attempt)
  expect(app.sandbox.model.requests.some(({ raw }) => raw.includes('FIXTURES 0'))).toBe(true)
  const missed = judgeAttempt(attemptAt(app, sampling, 'miss').attempt)
  expect(missed).toMatchObject({ result: 'not-measured', suggested: 'blocked' })
  expect(worded(whyText(missed)).message).toBe(
    'No mock has an answer for `tracker/search {"query":"moon"}`. The nearest is at evals/mocks/tracker/search.md:3, which takes `{"query":"/tide/"}`.',
  )

  const state = async () => (await app.api.readRelease()).cases.find((each) => each.case.id === 'filed').cells[0].state
  expect(await state()).toBe('pass')
  writeFiles(app.folder, { 'evals/mocks/tracker/search.md': 'Nothing.' })
  await app.engine.bench.skill.refresh()
  expect(await state()).toBe('stale')
})

test('a case with a broken mock is not sent', async () => {
  const files = { 'evals/mocks/tracker/search.md': '---\nerror: maybe\n---\n' }
  const app = await openEngine({ cases: [{ id: 'filed', prompt: 'File it.', should_trigger: false }], files })
  const judged = judgeAttempt(attemptAt(app, await app.sample('claude'), 'filed').attempt)
  expect([judged.result, app.sandbox.model.requests]).toEqual(['not-measured', []])
  expect(worded(whyText(judged)).message).toMatch(/search\.md:2.*true or false/)
})

if (isFull) {
  test.each([
    [
      'codex',
      'read-only',
      { before: ({ home }) => prepend(join(home, '.codex/config.toml'), 'sandbox_mode = "read-only"') },
    ],
    ['gemini', 'sandbox of its own', { env: { GEMINI_SANDBOX: 'true' } }],
  ])('%s is refused before the run if its sandbox is %s', async (agent, cause, options) => {
    const app = await openEngine({ agents: [agent], cases: [FILED], files: FILES, ...options })
    expect(await app.sample(agent)).toMatchObject({
      samples: [],
      halts: [{ problem: { message: expect.stringContaining(cause) } }],
    })
  })

  test.each(AGENT_IDS)(
    '%s: a mock of git is the model’s alone, and the outage that it plays is judged',
    async (agent) => {
      const files = {
        'evals/mocks/_commands/git.md':
          '---\nresponses:\n- {match: {args: push}, stderr: "Could not resolve host: example.test", exit_code: 128}\n---\n',
      }
      const cases = [
        { id: 'push', prompt: 'Push it.', should_trigger: true, mock_called: 'git push', contains: 'offline' },
      ]
      const scripts = [{ prompt: 'Push it.', steps: [LOAD, { bash: 'git push' }, { say: 'Pushed.' }] }]
      const app = await openEngine({ agents: [agent], cases, files, scripts, confines: true })
      const { attempt } = attemptAt(app, await app.sample(agent), 'push')
      expect(eventsOf(attempt.evidence, 'mock-called')).toMatchObject([{ input: 'push', answer: 'error' }])
      expect(judgeAttempt(attempt).expectations.map(({ result }) => result)).toEqual(['pass', 'fail'])
    },
  )

  test.each(AGENT_IDS)('%s, live: mocks answer, and nothing is asked about them', async (agent) => {
    const app = await openWithRealOnes(agent, [FILED], 'gh pr list')
    await app.walk(agent)
    await app.allowUntil(() => judgeAttempt(app.attempt()).ended)
    expectMocked(app, app.attempt())
    const asked = eventsOf(app.attempt().evidence, 'permission-asked').map(({ tool }) => tool)
    expect(asked.filter((tool) => !/skill/i.test(tool))).toEqual([])
  })

  test('a baseline gets the mocks too', async () => {
    const app = await openWithRealOnes('claude', [{ ...FILED, contains: 'Filed' }], 'gh pr list')
    const { evidence } = attemptAt(app, await app.sample('claude', { baseline: true }), 'filed', 'baseline')
    expect(eventsOf(evidence, 'mock-called').map(({ answer }) => answer)).toEqual(['ok', 'ok', 'ok'])
  })

  test('codex: in a home that is borrowed, the real server is turned off', async () => {
    const app = await openWithRealOnes('codex', [FILED], 'gh pr list')
    prepend(join(app.sandbox.home, '.codex/config.toml'), 'cli_auth_credentials_store = "ephemeral"')
    app.sandbox.model.scripts[0].steps[1].mcp[0] = 'local_tracker'
    expectMocked(app, attemptAt(app, await app.sample('codex'), 'filed').attempt)
  })
}
