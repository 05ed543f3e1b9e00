// Attempts beside a user's own sessions and login, on the real CLIs.
import Database from 'better-sqlite3'
import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, existsSync, globSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, onTestFinished, test } from 'vitest'
import { choiceOf } from '../../../src/domain/model/plan'
import { askServer } from '../../../src/engine/agents/codex/app-server'
import { askModel } from '../../../src/engine/attempts/question'
import { sandboxed, skillwalk } from '../../support/cli.js'
import { openEngine, until } from '../../support/engine.js'
import { isFull, TABLE_AGENTS } from '../../support/full.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'
import { filesIn, tracesIn } from './fixtures.js'

const OWN = 'My own conversation.'
const PROMPT = 'When is low water?'
const CASES = [{ prompt: PROMPT, should_trigger: false }]
const TURN = {
  claude: ['-p'],
  codex: ['exec', '--skip-git-repo-check'],
  gemini: ['-p'],
  opencode: ['run'],
  reasonix: ['run'],
  qwen: ['-p'],
  kimi: ['-p'],
  copilot: ['-p'],
}
/** Goes on with the latest conversation of any folder where the CLI can, or else lists this folder's. */
const LATEST = {
  claude: ['-p', '--continue', 'Again.'],
  codex: ['exec', '--skip-git-repo-check', 'resume', '--last', '--all', 'Again.'],
  gemini: ['-p', 'Again.', '--resume=latest'],
  opencode: ['run', '--continue', 'Again.'],
  reasonix: ['run', '--continue', 'Again.'],
  qwen: ['--continue', '-p', 'Again.'],
  kimi: ['--continue', '-p', 'Again.'],
  copilot: ['--continue', '-p', 'Again.'],
}

/** The CLI as its user runs it, in a project of theirs. */
async function asUser({ root, bin, env }, agent, args) {
  const cwd = join(root, 'project')
  mkdirSync(cwd, { recursive: true })
  const options = { cwd, env: { ...env, GEMINI_CLI_TRUST_WORKSPACE: 'true' } }
  const running = promisify(execFile)(join(bin, agent), args, options)
  running.child.stdin.end()
  return (await running).stdout
}

async function expectOwnIsLatest(sandbox, agent) {
  await asUser(sandbox, agent, LATEST[agent])
  const { raw } = sandbox.model.requests.findLast(({ prompt }) => prompt?.includes('Again.'))
  expect([raw.includes(OWN), raw.includes(PROMPT)]).toEqual([true, false])
}

const lastLogin = ({ model }) => {
  const { headers } = model.requests.findLast(({ prompt }) => prompt)
  return headers['x-api-key'] ?? headers.authorization
}

/** Puts settings before the first table of the test home's config.toml, and has the provider use the stored login. */
function withCodexLogin(home, login, settings = '') {
  const config = readFileSync(join(home, '.codex/config.toml'), 'utf8')
  writeFiles(home, {
    '.codex/config.toml': `${settings}\n${config.replace(/env_key.*/, 'requires_openai_auth = true')}`,
    '.codex/auth.json': JSON.stringify(login),
  })
}

describe.each(TABLE_AGENTS)('%s', { timeout: 240_000 }, (agent) => {
  test('after a kill the next run leaves the home as it was, and the user’s conversation is their latest', async () => {
    const sandbox = await sandboxed({ agents: [agent], scripts: [{ prompt: PROMPT, steps: [{ hang: true }] }] })
    const folder = sandbox.writeSkill('tides', { 'SKILL.md': skillText(), 'cases.yaml': JSON.stringify(CASES) })
    await asUser(sandbox, agent, [...TURN[agent], OWN])
    // Codex makes and clears helpers there at each start.
    const kept = Object.entries(filesIn(sandbox.home)).filter(([path]) => !path.startsWith('.codex/tmp'))

    const killed = skillwalk(sandbox, ['run', folder, '--agent', agent, '--samples', '1'])
    await until(() => sandbox.model.requests.some(({ prompt }) => prompt === PROMPT))
    killed.child.kill('SIGKILL')
    await killed
    await until(() => sandbox.agentProcesses().length === 0)
    sandbox.model.scripts.length = 0
    expect((await skillwalk(sandbox, ['run', folder, '--resume'])).status).toBe(0)

    expect([tracesIn(sandbox, [PROMPT]), readdirSync(sandbox.workspaces)]).toEqual([[], []])
    const now = filesIn(sandbox.home)
    expect(kept.filter(([path, content]) => now[path] !== content).map(([path]) => path)).toEqual([])
    await expectOwnIsLatest(sandbox, agent)
  })
})

test.each([
  [
    'a subscription',
    '.claude/.credentials.json',
    { claudeAiOauth: { accessToken: 'dummy-login', scopes: ['user:inference'] } },
  ],
  ['a Console key', '.claude.json', { hasCompletedOnboarding: true, primaryApiKey: 'dummy-login' }],
])('claude: %s logs a question in, and is neither changed nor copied', async (_, path, login) => {
  let copies
  const app = await openEngine({
    env: { ANTHROPIC_AUTH_TOKEN: '' },
    before: ({ home }) => writeFiles(home, { [path]: JSON.stringify(login) }),
    scripts: [{ prompt: 'Draft', steps: () => ((copies = Object.values(filesIn(app.sandbox.workspaces))), []) }],
  })
  await askModel(choiceOf('claude'), 'Draft test cases.', app.engine.context, new AbortController().signal)
  expect(lastLogin(app.sandbox)).toContain('dummy-login')
  expect(copies.filter((content) => content.includes('dummy-login'))).toEqual([])
  expect(readFileSync(join(app.sandbox.home, path), 'utf8')).toBe(JSON.stringify(login))
  expect(tracesIn(app.sandbox, ['Draft test cases.'])).toEqual([])
})

test('codex: a token that it renews in an attempt reaches the user’s own file', async () => {
  const jwt = (claims) => `e30.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.dummy`
  const id_token = jwt({ 'https://api.openai.com/auth': { chatgpt_account_id: 'a', chatgpt_plan_type: 'plus' } })
  const renewed = { id_token, access_token: jwt({ exp: 2 ** 32 }), refresh_token: 'dummy-second' }
  const server = createServer((request, response) =>
    request.url === '/token' ? response.end(JSON.stringify(renewed)) : response.writeHead(404).end(),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close())
  const url = `http://127.0.0.1:${server.address().port}`
  const tokens = { id_token, access_token: jwt({ exp: 1 }), refresh_token: 'dummy-first', account_id: 'a' }
  const app = await openEngine({
    ...{ agents: ['codex'], cases: CASES, env: { CODEX_REFRESH_TOKEN_URL_OVERRIDE: `${url}/token` } },
    before: ({ home }) =>
      withCodexLogin(home, { tokens, last_refresh: '2020-01-01T00:00:00Z' }, `chatgpt_base_url = "${url}"`),
  })
  expect((await app.sample('codex')).samples).toMatchObject([{ result: 'pass' }])
  expect(lastLogin(app.sandbox)).toContain(renewed.access_token)
  expect(JSON.parse(readFileSync(join(app.sandbox.home, '.codex/auth.json'))).tokens).toMatchObject(renewed)
})

test('codex: with a login that may be in the keyring, its own home is used and then cleared of the attempts', async () => {
  const app = await openEngine({
    ...{ agents: ['codex'], cases: CASES },
    before: ({ home }) =>
      withCodexLogin(home, { OPENAI_API_KEY: 'dummy-login' }, 'cli_auth_credentials_store = "auto"'),
    scripts: [{ prompt: PROMPT, steps: [{ subagent: 'Look it up.' }, { say: 'At ten.' }] }],
  })
  const { sandbox } = app
  await asUser(sandbox, 'codex', [...TURN.codex, OWN])
  const kept = Object.entries(filesIn(sandbox.home)).filter(([path]) => !path.startsWith('.codex/tmp'))
  await app.walk('codex')
  expect(await app.judged()).toMatchObject({ result: 'pass' })
  expect(lastLogin(sandbox)).toContain('dummy-login')
  const rollouts = globSync('.codex/sessions/**/*.jsonl', { cwd: sandbox.home })
  const threads = rollouts.filter((path) => !kept.some(([own]) => own === path)).map((path) => path.slice(-42, -6))
  expect(threads).toHaveLength(2)
  await app.engine.close()

  expect(tracesIn(sandbox, [PROMPT, ...threads])).toEqual([])
  const now = filesIn(sandbox.home)
  expect(kept.filter(([path, content]) => now[path] !== content).map(([path]) => path)).toEqual([])
  await expectOwnIsLatest(sandbox, 'codex')
})

if (isFull) {
  test('codex: a hook that the user has trusted runs under mine, and not under clean', async () => {
    const app = await openEngine({ agents: ['codex'], cases: CASES })
    const { home, root, bin, env } = app.sandbox
    const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${root}/ran` }] }] }
    writeFileSync(join(home, '.codex/hooks.json'), JSON.stringify({ hooks }))
    const cli = { name: 'Codex', path: join(bin, 'codex'), env }
    const answers = await askServer(cli, { args: [], env }, { workspace: root }, new AbortController().signal)
    const [{ key, currentHash }] = answers['hooks/list'].data[0].hooks
    appendFileSync(join(home, '.codex/config.toml'), `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`)
    await app.walk('codex')
    expect([(await app.judged()).result, existsSync(join(root, 'ran'))]).toEqual(['pass', false])
    await app.sample('codex', { setup: { kind: 'mine' } })
    expect(existsSync(join(root, 'ran'))).toBe(true)
  })

  test(
    'opencode: a database that holds a login is used, and then cleared of the attempts',
    { timeout: 240_000 },
    async () => {
      const app = await openEngine({ agents: ['opencode'], cases: CASES })
      await asUser(app.sandbox, 'opencode', [...TURN.opencode, OWN])
      const db = new Database(join(app.sandbox.home, '.local/share/opencode/opencode.db'))
      onTestFinished(() => db.close())
      db.exec("INSERT INTO account VALUES ('a', 'a@example.test', 'http://127.0.0.1:1', 'dummy', 'dummy', NULL, 0, 0)")
      const count = db.prepare('SELECT count(*) FROM session').pluck()
      let during
      app.sandbox.model.scripts.push({ prompt: PROMPT, steps: () => ((during = count.get()), []) })
      expect((await app.sample('opencode')).samples).toMatchObject([{ result: 'pass' }])
      expect([during, count.get()]).toEqual([2, 1])
      db.close()
      expect(tracesIn(app.sandbox, [PROMPT])).toEqual([])
      await expectOwnIsLatest(app.sandbox, 'opencode')
    },
  )
}
