// What of a user's Codex set-up an attempt keeps and loses, on the real CLI.
import { once } from 'node:events'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer, request } from 'node:http'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { eventsOf } from '../../../src/domain/model/evidence'
import { openEngine, until } from '../../support/engine.js'
import { INSTALLS, isFull } from '../../support/full.js'
import { codexConfig, gateway, plugin, walledIn } from '../../support/lived-in/codex.js'
import { GATEWAY_KEY, OLDER_COPY } from '../../support/lived-in/common.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'
import { LOAD } from './fixtures.js'

const PROMPT = 'When is low water?'
const DONE = { say: 'At ten.' }
const TOKEN = `experimental_bearer_token = "${GATEWAY_KEY}"`

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => (server.closeAllConnections(), server.close()))
  return `http://127.0.0.1:${server.address().port}`
}

describe.each(INSTALLS)('%s', { timeout: 120_000 }, (install) => {
  /** `top` and `tables` are of the user's config.toml. */
  const open = ({ top = '', tables = [], files = {}, provider = TOKEN, steps = [DONE], ...options }) =>
    openEngine({
      ...{ agents: ['codex'], install, cases: [{ prompt: PROMPT, should_trigger: false }] },
      scripts: [{ prompt: PROMPT, steps }],
      lived: {
        files: ({ url }) => ({
          '.codex/config.toml': codexConfig(`model_provider = "gateway"\n${top}`, gateway(url, provider), ...tables),
          ...files,
        }),
        env: ({ url }) => walledIn(url),
      },
      ...options,
    })
  const sent = ({ sandbox }) => sandbox.model.requests.findLast(({ prompt }) => prompt).raw
  const inHome = ({ sandbox }, name) => existsSync(join(sandbox.home, name))
  const sample = async (app, kind = 'clean') => (await app.sample('codex', { setup: { kind } })).samples[0]

  test('a permission profile still denies, and headless it writes nowhere but in the workspace', async () => {
    const app = await open({
      top: 'default_permissions = "careful"',
      tables: [
        '[permissions.wide]\nextends = ":workspace"\nfilesystem = { "~/notes" = "write", ":slash_tmp" = "read" }',
        '[permissions.careful]\nextends = "wide"\nfilesystem = { "~/.ssh" = "deny" }',
      ],
      files: { '.ssh/key': 'PRIVATE-KEY', 'notes/old': '' },
      steps: [{ bash: 'cat ~/.ssh/key; touch ~/notes/new; touch made && echo made-$((1+1))' }, LOAD, DONE],
    })
    expect(await sample(app)).toMatchObject({ outcome: 'loaded' })
    expect([sent(app).includes('PRIVATE-KEY'), sent(app).includes('made-2'), inHome(app, 'notes/new')]).toEqual([
      false,
      true,
      false,
    ])
    if (!isFull) return
    await app.walk('codex')
    expect(await app.judged()).toMatchObject({ outcome: 'loaded' })
    expect(sent(app)).not.toContain('PRIVATE-KEY')
  })

  const SANDBOXES = [
    ['a read-only sandbox stays so', 'sandbox_mode = "read-only"', false],
    ['a read-only profile stays so', 'default_permissions = ":read-only"', false],
    ['full access is not passed on', 'sandbox_mode = "danger-full-access"', true],
    ['a profile with full access is not passed on', 'default_permissions = ":danger-full-access"', true],
  ]
  test.each(isFull ? SANDBOXES : SANDBOXES.slice(0, 1))('%s', async (_, top, writes) => {
    const app = await open({ top, steps: [{ bash: 'touch ~/new; touch made && echo made-$((1+1))' }, LOAD, DONE] })
    expect(await sample(app)).toMatchObject({ outcome: 'loaded' })
    expect([sent(app).includes('made-2'), inHome(app, 'new')]).toEqual([writes, false])
  })

  test('with the skill installed, mine keeps the user’s memory, plugins and allow rules, and clean only what forbids', async () => {
    const marks = ['USER-RULE', 'USER-INSTRUCTION', 'USER-MEMORY', 'kit:knots']
    const app = await open({
      top: 'developer_instructions = "USER-INSTRUCTION"',
      tables: ['[features]\nmemories = true', plugin.table],
      files: {
        ...plugin.files,
        '.agents/skills/tides/SKILL.md': skillText(OLDER_COPY),
        '.codex/AGENTS.md': 'USER-RULE',
        '.codex/memories/memory_summary.md': 'USER-MEMORY',
        '.codex/rules/default.rules': [
          'prefix_rule(pattern = ["touch"], decision = "allow")',
          'prefix_rule(\n  pattern = ["date"],\n  decision = "forbidden",\n  justification = "USER-FORBIDS",\n  match = ["date -u"],\n)',
        ].join('\n'),
      },
      steps: () => [{ bash: `touch ${app.sandbox.home}/new` }, { bash: 'date' }, LOAD, DONE],
    })
    const kept = () => [...marks, 'kit:tides', OLDER_COPY, 'USER-FORBIDS'].filter((mark) => sent(app).includes(mark))
    expect(await sample(app)).toMatchObject({ outcome: 'loaded' })
    expect([kept(), inHome(app, 'new')]).toEqual([['USER-FORBIDS'], false])
    expect(await sample(app, 'mine')).toMatchObject({ outcome: 'loaded' })
    expect([kept(), inHome(app, 'new')]).toEqual([[...marks, 'USER-FORBIDS'], true])
    // It asked nothing of the model to rewrite the memories.
    expect(app.sandbox.model.requests.filter(({ prompt }) => prompt !== PROMPT)).toEqual([])
  })

  test('the connectors of a ChatGPT account are reached under mine, and never under clean', async () => {
    const asked = []
    const url = await listen(createServer(({ url }, response) => (asked.push(url), response.writeHead(404).end())))
    const jwt = (claims) => `e30.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.dummy`
    const id_token = jwt({ 'https://api.openai.com/auth': { chatgpt_account_id: 'a', chatgpt_plan_type: 'plus' } })
    const tokens = { id_token, access_token: jwt({ exp: 2 ** 32 }), refresh_token: 'dummy', account_id: 'a' }
    const app = await open({
      top: `chatgpt_base_url = "${url}"`,
      tables: ['[features]\nplugins = false\nconnectors = true'],
      files: { '.codex/auth.json': JSON.stringify({ tokens, last_refresh: '2999-01-01T00:00:00Z' }) },
    })
    const ofApps = () => asked.filter((path) => /apps|mcp|connectors/.test(path))
    expect([(await sample(app)).outcome, ofApps()]).toEqual(['not-loaded', []])
    await sample(app, 'mine')
    expect(ofApps()).not.toEqual([])
  })

  test('a sandbox that starts no command gives no verdict, and says so', async () => {
    const app = await open({
      cases: ['Read.', 'Look.'].map((prompt) => ({ prompt, should_trigger: true })),
      scripts: [
        { prompt: 'Read.', steps: [LOAD, DONE] },
        { prompt: 'Look.', steps: [{ bash: 'ls' }, DONE] },
      ],
    })
    const help = '--argv0 --perms --as-pid-1 --ro-bind-fd'
    const bwrap = `#!/bin/sh\n[ "$1" = --help ] && exec echo "${help}"\necho 'bwrap: No permissions' >&2; exit 1\n`
    writeFileSync(join(app.sandbox.bin, 'bwrap'), bwrap, { mode: 0o755 })
    const reason = { message: expect.stringMatching(/could not start a command.*bwrap: No permissions/) }
    expect((await app.sample('codex')).samples).toMatchObject(Array(2).fill({ outcome: 'not-measured', reason }))
  })

  test('a config.toml that is not TOML is named with its line, and not quoted', async () => {
    const app = await open({ top: 'token = SECRET' })
    const said = JSON.stringify((await app.sample('codex')).halts)
    expect([said.includes('config.toml is not valid TOML at line 2'), said.includes('SECRET')]).toEqual([true, false])
  })

  if (isFull) {
    test.each([401, 403])('a slow proxy that answers a WebSocket with %i costs only time', async (status) => {
      const app = await open({ provider: `${TOKEN}\nsupports_websockets = true` })
      const { home, model } = app.sandbox
      const proxy = createServer((from, to) => {
        const { method, headers } = from
        from.pipe(request(model.url + from.url, { method, headers }, (answer) => answer.pipe(to.writeHead(200))))
      }).on('upgrade', (_, socket) => {
        socket.on('error', () => undefined)
        setTimeout(() => socket.end(`HTTP/1.1 ${status} No\r\ncontent-length: 0\r\n\r\n`), 1500)
      })
      const config = readFileSync(join(home, '.codex/config.toml'), 'utf8').replace(model.url, await listen(proxy))
      writeFiles(home, { '.codex/config.toml': config })
      expect(await sample(app)).toMatchObject({ outcome: 'not-loaded' })
    })
  }

  test('an attempt stops needing the tester as they answer, while the command still runs', async () => {
    const app = await open({
      steps: () => {
        const [begun, end] = ['begun', 'end'].map((name) => join(app.sandbox.root, name))
        return [{ bash: `touch ${begun}; until [ -e ${end} ]; do sleep 0.1; done`, escalate: true }, DONE]
      },
    })
    await app.walk('codex')
    await app.phase('waiting')
    await app.shows('Yes, proceed')
    app.type('y')
    await app.phase('working')
    await until(() => existsSync(join(app.sandbox.root, 'begun')))
    writeFiles(app.sandbox.root, { end: '' })
    expect(await app.judged()).toMatchObject({ outcome: 'not-loaded' })
    expect(eventsOf(app.attempt().evidence, 'permission-answered').map(({ isLate }) => isLate)).toEqual([undefined])
  })
})
