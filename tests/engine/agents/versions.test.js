// Which versions of an agent's CLI are run. The programs here are shell scripts that stand where the CLI would.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { agentOf } from '../../../src/engine/agents'
import { PROFILES } from '../../../src/engine/agents/profiles'
import { objectionTo, versionIn, versionOf } from '../../../src/engine/agents/version'
import { sandboxed, skillwalk } from '../../support/cli.js'
import { openEngine } from '../../support/engine.js'
import { versionOf as pinOf } from '../../support/installs.js'
import { skillText } from '../../support/skills.js'
import { worded } from '../../support/words.js'

const LEAST = Object.fromEntries(PROFILES.map(({ id, leastVersion }) => [id, leastVersion]))

function standIn({ bin, env }, id, script) {
  writeFileSync(join(bin, id), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  return { agent: agentOf(id), path: join(bin, id), env }
}

const OLD_CODEX = `echo "$@" >> "$HOME/calls"
[ "$1" = --version ] && echo codex-cli 0.20.0 || { echo "error: unexpected argument" >&2; exit 2; }`
const TOO_OLD = `Codex 0.20.0 is too old: Skillwalk needs ${LEAST.codex} or newer.`

test.each(PROFILES)('the tests pin the least and the newest version of $name', ({ id, leastVersion, version }) => {
  expect([pinOf(id, 'oldest') ?? pinOf(id), pinOf(id)]).toEqual([leastVersion, version])
})

test.each([
  ['claude', '2.1.358 (Claude Code)\n', '2.1.358'],
  ['claude', 'Now using node v22.14.0 (npm v10.9.2)\n2.1.358 (Claude Code)\n', '2.1.358'],
  ['claude', 'v22.14.0\n2.1.358 (Claude Code)\n10.9.2\n', '2.1.358'],
  ['claude', '欢迎使用 Acme 网关 3.4\r\n\x1b[1m2.1.358\x1b[0m (Claude Code)\r\n', '2.1.358'],
  ['claude', 'Claude Code v3.0.1, built on 2027.01.05', '3.0.1'],
  ['codex', 'WARNING: could not reach 10.0.0.1\ncodex-cli 0.178.0-alpha.3\n', '0.178.0-alpha.3'],
  ['codex', 'codex-cli 0.177.4\nA codex update is available: 0.190.0\n', '0.177.4'],
  ['codex', 'v22.14.0\ncodex-cli 0.20.0\n', '0.20.0'],
  ['gemini', '[dotenv@17.2.1] injecting env (0)\n0.73.0-nightly.20261230.0a1b2c3\n', '0.73.0-nightly.20261230.0a1b2c3'],
  ['gemini', 'Loaded extension gemini-docs 1.4.0\n0.72.0\nUpdate available! 0.72.0 → 0.80.0\n', '0.72.0'],
  ['gemini', '\ufeffVersion: 1.0\n', '1.0'],
  ['opencode', '1.19.5+acme.2', '1.19.5+acme.2'],
  ['opencode', 'local\n', undefined],
  ['opencode', 'Node 18.19.0 is no longer supported\n', undefined],
])('%s that prints %j has the version %s', (command, output, version) => {
  expect(versionIn(output, command)).toBe(version)
})

const inWords = (error) => Promise.reject(worded(error.problem))

test('a version is compared by its numbers, and a newer one runs', () => {
  const objection = (version) => worded(objectionTo(version, { agent: agentOf('codex'), path: '/bin/codex' }))?.message
  for (const version of [LEAST.codex, `${LEAST.codex}+acme`, '0.1000.0', '0.999.0-alpha.01', '1.0', '2027.01.5.1'])
    expect(objection(version), version).toBeUndefined()
  for (const version of ['0.9.0', '0.1.2505172129', `${LEAST.codex}-alpha.1`])
    expect(objection(version)).toContain(`${version} is too old`)
  expect(objection('0.0.0-dev-20261230')).toContain('is a development build')
})

test('a version that is slow, missing or unreadable has a cause of its own', async () => {
  const sandbox = await sandboxed({ agents: [] })
  const asked = (script, seconds) => versionOf(standIn(sandbox, 'gemini', script), undefined, seconds).catch(inWords)
  const refusal = (message, remedy) => ({
    message: expect.stringContaining(message),
    remedy: expect.stringContaining(remedy),
  })
  await expect(asked('sleep 600', 0.2)).rejects.toMatchObject(refusal('within 0.2 seconds', 'what it waits for'))
  await expect(asked('echo hello')).rejects.toMatchObject(refusal('printed “hello”', 'If it is a wrapper'))
  await expect(asked('true')).rejects.toMatchObject(refusal('printed nothing', 'If it is a wrapper'))
  await expect(asked('echo 18.0.0 >&2; exit 1')).rejects.toMatchObject(refusal('failed', 'install it again'))
  expect(await asked('echo 0.80.0 >&2')).toBe('0.80.0')
})

test('the command line refuses an old CLI by name, and asks it for nothing but its version', async () => {
  const sandbox = await sandboxed({ agents: [] })
  standIn(sandbox, 'codex', OLD_CODEX)
  const cases = JSON.stringify([{ prompt: 'Low tide?', should_trigger: true }])
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': skillText(), 'cases.yaml': cases })
  const problem = { message: TOO_OLD, remedy: expect.stringContaining('npm install -g @openai/codex') }
  expect(await skillwalk(sandbox, ['run', folder, '--agent', 'codex', '--json'])).toMatchObject({
    status: 3,
    json: { halts: [{ problem }] },
  })
  const { status, json } = await skillwalk(sandbox, ['doctor', '--json'])
  expect([status, json.agents[1]]).toMatchObject([3, { version: '0.20.0', problem }])
  expect(readFileSync(join(sandbox.home, 'calls'), 'utf8')).toBe('--version\n--version\n')
})

test('an agent that will not start without a shell says how to get one', async () => {
  const complaint = 'Claude Code on Windows requires either Git for Windows (for bash) or PowerShell.'
  const script = `[ "$1" = --version ] && echo 99.0.0 || { echo '${complaint}' >&2; exit 1; }`
  const before = (sandbox) => standIn(sandbox, 'claude', script)
  const app = await openEngine({ agents: [], before, cases: [{ prompt: 'Low tide?', should_trigger: true }] })
  const problem = { message: expect.stringContaining('has no shell'), remedy: expect.stringContaining('install Git') }
  expect(await app.sample('claude')).toMatchObject({ samples: [], halts: [{ problem }] })
  await expect(app.walk('claude').catch(inWords)).rejects.toMatchObject(problem)
})

test('a walkthrough refuses an old CLI too', async () => {
  const before = (sandbox) => standIn(sandbox, 'codex', OLD_CODEX)
  const app = await openEngine({ agents: [], before, cases: [{ prompt: 'Low tide?', should_trigger: true }] })
  await expect(app.walk('codex')).rejects.toThrow(TOO_OLD)
})
