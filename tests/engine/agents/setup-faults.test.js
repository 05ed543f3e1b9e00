// Faults in the user's own set-up. Each has its own cause and remedy, and none gives a verdict.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { judgeAttempt } from '../../../src/domain/judge/judgement'
import { apiFailure, NO_RESPONSE, noShellIn } from '../../../src/engine/agents/failures'
import { agentFiles, KITS } from '../../support/agents/index.js'
import { openEngine } from '../../support/engine.js'
import { isFull } from '../../support/full.js'
import { homeBehind } from '../../support/gateways.js'
import { worded } from '../../support/words.js'

const CLI = { name: 'Agent', version: '1.0.0' }
const PAGE = '<!DOCTYPE html><html><head><title>Acme</title></head></html>'

test.each([
  ['Not logged in · Please run /login', 'authentication_failed', 'login', undefined],
  ['Missing environment variable: `ACME_KEY`.', '', 'login', undefined],
  ['unexpected status 401 Unauthorized: Missing bearer or basic authentication in header', '', 'login', undefined],
  ['[API Error: Could not load the default credentials. Browse to https://example.com]', '', 'login', undefined],
  ['Invalid API key · Please run /login', 'authentication_failed', 'login', 'wrong-key'],
  ['[API Error: API key not valid. Please pass a valid API key.]', '400', 'login', 'wrong-key'],
  ['API Error: 403 Acme network', 'authentication_failed', 'login', 'forbidden'],
  [`unexpected status 403 Forbidden: ${PAGE}`, '', 'api-error', 'forbidden'],
  ['API Error: Connection refused — a firewall or proxy may be blocking it', '', 'api-error', 'unreachable'],
  ['unknown', NO_RESPONSE, 'api-error', 'unreachable'],
  ['Reconnecting... 4/5 (Connection failed: error sending request)', '', 'api-error', 'unreachable'],
  ['[API Error: exception TypeError: fetch failed sending request]', '257', 'api-error', 'unreachable'],
  ['Unable to connect to API: Self-signed certificate detected', '', 'api-error', 'certificate'],
  ["API Error: Couldn't connect through your proxy (ERR_PROXY_TUNNEL)", '', 'api-error', 'proxy'],
  [`unexpected status 407 Proxy Authentication Required: ${PAGE}`, '', 'api-error', 'proxy'],
  ['API returned an empty or malformed response (HTTP 200)', '', 'api-error', 'bad-answer'],
  ['[API Error: Incomplete JSON segment at the end]', '', 'api-error', 'bad-answer'],
  ["There's an issue with the selected model (opus). It may not exist", '', 'api-error', 'not-found'],
  ['Not Found: 404 page not found', '404', 'api-error', 'not-found'],
  [`unexpected status 502 Bad Gateway: ${PAGE}`, '', 'api-error', undefined],
  ['upstream connect error: connection refused', '503', 'api-error', undefined],
  ['The prompt has 404 tokens too many, url: http://127.0.0.1:407/v1', '400', 'api-error', undefined],
  [PAGE, '429', 'rate-limit', undefined],
])('“%s” (%s) is %s, %s', (text, kind, cause, fault) => {
  const failure = apiFailure(CLI, text, kind)
  expect([failure.cause, failure.fault]).toEqual([cause, fault])
})

test('an agent’s own word that it has no shell is told from a script’s failure', () => {
  const said = 'warning: slow disk\nClaude Code on Windows requires either Git for Windows (for bash) or PowerShell.'
  expect(worded(noShellIn(CLI, said))).toMatchObject({
    fault: 'no-shell',
    remedy: expect.stringContaining('Git for Windows'),
  })
  expect(noShellIn(CLI, 'No suitable shell found. Claude CLI requires a Posix shell.').fault).toBe('no-shell')
  expect(noShellIn(CLI, 'Exit code 1\nError: spawn bash ENOENT')).toBeNull()
})

/** A lived-in home's model wants another key than the dummy one. */
const homesOf = (agent) => ({ 'a wrong key': {}, 'no key': KITS[agent].noLogin })
const FAULTS = {
  ...{ 'a wrong key': 'wrong-key', 'no key': undefined, 'a closed port': 'unreachable' },
  ...{ 'a self-signed certificate': 'certificate', 'a proxy that wants a password': 'proxy', 'a 407': 'proxy' },
  ...{ 'a web page': 'bad-answer', 'a web page that forbids': 'forbidden', 'a wrong path': 'not-found' },
}
/** By agent: what is tried headless, and what live too. The table above has each agent's words for the rest. */
const TRIED = isFull
  ? {
      claude: [Object.keys(FAULTS), ['no key', 'a self-signed certificate', 'a wrong path']],
      codex: [
        ['a wrong key', 'no key', 'a closed port', 'a 407', 'a web page', 'a wrong path'],
        ['no key', 'a closed port'],
      ],
      gemini: [
        ['a wrong key', 'no key', 'a web page', 'a wrong path'],
        ['a wrong key', 'a wrong path'],
      ],
      opencode: [['a wrong key', 'no key', 'a self-signed certificate', 'a web page'], ['a web page']],
      // Of a certificate or a proxy's password, it says only that it could not connect.
      reasonix: [
        Object.keys(FAULTS).filter((name) => !/certificate|password/.test(name)),
        ['a wrong key', 'a wrong path'],
      ],
      // Node tells it only that the request failed, when a 407 comes from no proxy that it knows of.
      qwen: [Object.keys(FAULTS).filter((name) => name !== 'a 407'), ['a wrong key']],
      kimi: [['a wrong key', 'no key', 'a closed port', 'a web page', 'a wrong path'], ['a wrong key']],
      copilot: [Object.keys(FAULTS), ['a wrong key']],
    }
  : { claude: [['no key', 'a self-signed certificate', 'a wrong path'], []] }

const negative = (id) => ({ id, prompt: `Say ${id}.`, should_trigger: false })

describe.each(Object.entries(TRIED))('%s', { timeout: 200_000 }, (agent, [headless, live]) => {
  test.each(headless)('%s gives its own cause, and no verdict', async (name) => {
    const app = await openEngine({
      agents: [agent],
      cases: [negative('a')],
      lived: homesOf(agent)[name] ?? (await homeBehind(name)),
    })
    const check = (judged) => {
      const { result, reason } = worded(judged)
      expect([result, reason.fault], reason.message).toEqual(['not-measured', FAULTS[name]])
      if (name in homesOf(agent)) expect(reason.cause).toBe('login')
      if (name === 'no key' && agent === 'codex') expect(reason.message).toContain('SCRIPTED_KEY')
    }
    check((await app.sample(agent)).samples[0])
    if (!live.includes(name)) return
    await app.walk(agent)
    await vi.waitUntil(() => judgeAttempt(app.attempt()).ended, { timeout: 120_000, interval: 100 })
    check(judgeAttempt(app.attempt()))
  })
})

test('a sampling stops once two cases in a row have met the same fault', async () => {
  const app = await openEngine({ cases: [...'abcd'].map(negative), lived: await homeBehind('a 407') })
  const { samples, halts } = await app.sample('claude', { concurrency: 1 })
  expect(samples).toHaveLength(2)
  expect(halts).toMatchObject([{ agent: 'claude', problem: { remedy: expect.stringContaining('HTTPS_PROXY') } }])
})

test('Gemini CLI with no bash is refused before any attempt', async () => {
  const before = ({ bin }) => rmSync(join(bin, 'bash'))
  const app = await openEngine({ agents: ['gemini'], cases: [negative('a')], before })
  await expect(app.walk('gemini')).rejects.toThrow('Gemini CLI has no shell')
})

test('Codex with no login is told from one with a wrong key, and no walkthrough waits at its sign-in screen', async () => {
  const config = (url) => agentFiles(url)['.codex/config.toml'].replace(/env_key.*/, 'requires_openai_auth = true')
  const lived = { files: ({ url }) => ({ '.codex/config.toml': config(url) }) }
  const app = await openEngine({ agents: ['codex'], cases: [negative('a')], lived })
  expect((await app.sample('codex')).samples[0].reason.message).toContain('not logged in')
  await expect(app.walk('codex')).rejects.toThrow('not logged in')
})

if (isFull) {
  test('a walkthrough with no login is refused, and not left at Gemini CLI’s sign-in screen', async () => {
    const app = await openEngine({ agents: ['gemini'], cases: [negative('a')], lived: KITS.gemini.noLogin })
    await expect(app.walk('gemini')).rejects.toThrow('not logged in')
  })
}
