// `skillwalk doctor --try`, on the real CLIs.
import { readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { hostname, userInfo } from 'node:os'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, test } from 'vitest'
import { tracesIn } from '../engine/agents/fixtures.js'
import { agentFiles } from '../support/agents/index.js'
import { sandboxed, skillwalk } from '../support/cli.js'
import { until } from '../support/engine.js'
import { SELF_TEST_SCRIPTS } from '../support/example-scripts.js'
import { isFull } from '../support/full.js'
import { gatewayThatSays } from '../support/gateways.js'
import { versionOf } from '../support/installs.js'
import { AGENT_IDS } from '../support/sandbox.js'
import { skillText } from '../support/skills.js'

const LOAD = { skill: 'skillwalk-self-test' }
const resultsOf = ({ json }) => json.links.map(({ result }) => result).join(' ')
const promptsOf = ({ model }) => [...new Set(model.requests.flatMap(({ prompt }) => prompt ?? []))]
const tryClaude = (sandbox, ...args) => skillwalk(sandbox, ['doctor', '--try', 'claude', '--json', ...args])

function rowsIn({ data }) {
  const db = new Database(join(data, 'skillwalk.db'), { readonly: true })
  const tables = db.prepare(`SELECT name FROM sqlite_master WHERE type = 'table'`).pluck().all()
  const filled = tables.filter((name) => db.prepare(`SELECT 1 FROM "${name}"`).get())
  db.close()
  return filled
}

test.each(isFull ? AGENT_IDS : ['claude'])(
  'every link holds on %s, for two prompts, and nothing is left behind',
  { timeout: 200_000 },
  async (agent) => {
    const sandbox = await sandboxed({ agents: [agent], scripts: SELF_TEST_SCRIPTS })
    const { status, stdout, stderr } = await skillwalk(sandbox, ['doctor', '--try', agent])
    expect(stdout.split('\n').map((line) => line.slice(0, 24).replace(/ +/g, ' ').trim())).toEqual([
      ...['Found', 'Version', 'Login', 'Lists the skill', 'Evidence read', 'Script ran'].map(
        (name) => `${name} passed`,
      ),
      ...['', 'Skillwalk can measure sk', ''],
    ])
    expect([status, stderr]).toEqual([0, expect.stringMatching(/^This sends two short prompts .* on your own login/)])
    expect(stdout).toContain(versionOf(agent))
    expect(promptsOf(sandbox)).toHaveLength(2)
    expect([rowsIn(sandbox), readdirSync(sandbox.workspaces)]).toEqual([['settings'], []])
    expect(tracesIn(sandbox, ['check number', 'capital of France'])).toEqual([])
  },
)

test.each([
  ['is refused', [{ status: 401 }], 'failed not-tried not-tried not-tried', 1, /refused the key/],
  [
    'only claims the number',
    [{ say: 'Check number: 4757' }],
    'passed passed failed not-tried',
    1,
    /did not see it load/,
  ],
  [
    'reads the script, and does not run it',
    [LOAD, { read: '{skill}/scripts/check.sh' }, { say: 'Check number: 4757' }],
    ...['passed passed passed failed', 2, /did not run its script/],
  ],
])('a model that %s breaks its own link, and no later one passes', async (_, steps, results, promptsSent, words) => {
  const sandbox = await sandboxed({ scripts: [{ prompt: LOAD.skill, steps }] })
  const tried = await tryClaude(sandbox, '--model', 'claude-haiku-4-5')
  expect([tried.status, resultsOf(tried)]).toEqual([1, `passed passed ${results}`])
  expect(tried.json).toMatchObject({ result: 'failed', promptsSent })
  expect(tried.json.links.find(({ problem }) => problem).problem.message).toMatch(words)
  expect(promptsOf(sandbox)).toHaveLength(promptsSent)
  expect(sandbox.model.requests.find(({ prompt }) => prompt).model).toBe('claude-haiku-4-5')
})

test('a load for the prompt that must not load it breaks the evidence', async () => {
  const scripts = [SELF_TEST_SCRIPTS[0], { prompt: 'France', steps: [LOAD, { say: 'Paris.' }] }]
  expect(resultsOf(await tryClaude(await sandboxed({ scripts })))).toBe('passed passed passed passed failed not-tried')
})

test('an agent that is missing or too old is sent nothing', async () => {
  const sandbox = await sandboxed({ agents: [] })
  expect(resultsOf(await tryClaude(sandbox))).toBe(`failed${' not-tried'.repeat(5)}`)
  writeFileSync(join(sandbox.bin, 'claude'), '#!/bin/sh\necho "1.0.9 (Claude Code)"\n', { mode: 0o755 })
  const tried = await tryClaude(sandbox)
  expect([tried.status, resultsOf(tried)]).toEqual([1, `passed failed${' not-tried'.repeat(4)}`])
  expect(tried.json).toMatchObject({ version: '1.0.9', promptsSent: 0 })
})

test('bad usage is refused before a prompt is spent', async () => {
  const sandbox = await sandboxed()
  for (const [args, words] of [
    [['--try', 'manual'], 'claude, codex'],
    [['--report', 'report.json'], 'Add --try'],
    [['--try', 'claude', '--model', 'two words'], 'Give one word'],
    [['--try', 'claude', '--report', join(sandbox.root, 'gone/report.json')], 'a folder that exists'],
  ]) {
    const { status, stderr } = await skillwalk(sandbox, ['doctor', ...args])
    expect([status, stderr]).toEqual([2, expect.stringContaining(words)])
  }
  expect(sandbox.model.requests).toEqual([])
})

test('Ctrl+C cancels it, with no link broken and no process left', async () => {
  const sandbox = await sandboxed({ scripts: [{ prompt: LOAD.skill, steps: [{ hang: true }] }] })
  const trying = tryClaude(sandbox)
  await until(() => promptsOf(sandbox).length > 0)
  trying.child.kill('SIGINT')
  const tried = await trying
  expect([tried.status, tried.json.result]).toEqual([3, 'cancelled'])
  expect(resultsOf(tried)).toBe(`passed passed${' not-tried'.repeat(4)}`)
  expect([sandbox.agentProcesses(), readdirSync(sandbox.workspaces), rowsIn(sandbox)]).toEqual([[], [], []])
})

test.each(isFull ? [400, 401] : [400])(
  'the report holds no key, header value, name or home path that a %i repeats',
  async (code) => {
    const secrets = ['helper-made-key', 'blue-team', 'zhang.san@acme.example', '张三', 'gw.acme.example']
    const url = await gatewayThatSays(code, ({ authorization, 'x-team': team }) =>
      [authorization, team, secrets[2], `https://${secrets[4]}/v1`, sandbox.home, userInfo().username, hostname()].join(
        ' ',
      ),
    )
    const sandbox = await sandboxed({
      lived: {
        folder: 'Users/张三',
        files: () => ({
          ...agentFiles(url),
          '.claude/settings.json': '{"apiKeyHelper": "cat ~/key"}',
          key: secrets[0],
        }),
        env: () => ({
          ANTHROPIC_BASE_URL: url,
          ANTHROPIC_AUTH_TOKEN: null,
          ANTHROPIC_CUSTOM_HEADERS: 'X-Team: blue-team',
        }),
      },
    })
    const path = join(sandbox.root, 'report.json')
    const tried = await tryClaude(sandbox, '--report', path)
    expect(tried.json.links[2].result).toBe('failed')
    const text = readFileSync(path, 'utf8')
    for (const each of [...secrets, sandbox.home]) expect(text).not.toContain(each)
    expect(text).not.toMatch(new RegExp(`\\b(${userInfo().username}|${hostname()})\\b`))
    const report = JSON.parse(text)
    expect(report).toMatchObject({ agent: 'claude', version: versionOf('claude'), result: 'failed' })
    expect(report.variablesSet).toContain('ANTHROPIC_CUSTOM_HEADERS')
    expect(report.attempts[0].records.join()).toContain('"subtype":"init"')
    expect(report.links[2].problem.message).toContain(code === 400 ? 'https://<host>/v1' : '“…”')
  },
)

test('`run` offers it once for each version of an agent', async () => {
  const sandbox = await sandboxed()
  const cases = JSON.stringify([{ prompt: 'Hello there', should_trigger: false }])
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': skillText(), 'cases.yaml': cases })
  const offers = async () => {
    const { status, stderr } = await skillwalk(sandbox, ['run', folder, '--agent', 'claude', '--samples', '1'])
    return [status, stderr.split('\n').filter((line) => line.includes('doctor --try claude'))]
  }
  expect(await offers()).toEqual([0, [expect.stringContaining(versionOf('claude'))]])
  expect(await offers()).toEqual([0, []])
  const [real, path] = [realpathSync(join(sandbox.bin, 'claude')), join(sandbox.bin, 'claude')]
  rmSync(path)
  writeFileSync(path, `#!/bin/sh\n[ "$1" = --version ] && echo 99.0.0 || exec '${real}' "$@"\n`, { mode: 0o755 })
  expect(await offers()).toEqual([0, [expect.stringContaining('99.0.0')]])
})
