// Live, with what a user's own set-up can put in the way of a turn's end.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { replyOf } from '../../../src/domain/model/evidence'
import { openEngine, until } from '../../support/engine.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'
import { hashConfiguration, LOAD } from './fixtures.js'

const cases = [{ prompt: 'Hello.', should_trigger: false }]
const MINE = { setup: { kind: 'mine' } }

/** After longer than a turn's end is waited for, it sends the model back to work, once. */
function refusing(decision) {
  const command = `grep -q '"stop_hook_active":true' || { sleep 2; echo '{"decision":"${decision}","reason":"Think again."}'; }`
  return [{ hooks: [{ type: 'command', command }] }]
}

test('claude: a turn that the user’s hook sends on has not ended', async () => {
  const app = await openEngine({
    ...{ cases, scripts: [{ prompt: 'Hello.', steps: [{ say: 'Hi.' }, LOAD] }] },
    before: ({ home }) =>
      writeFiles(home, { '.claude/settings.json': JSON.stringify({ hooks: { Stop: refusing('block') } }) }),
  })
  await app.walk('claude', MINE)
  expect(await app.judged()).toMatchObject({ outcome: 'loaded', suggested: 'fail' })
})

test('gemini: a turn that the user’s hook sends on has not ended', async () => {
  const app = await openEngine({
    ...{ agents: ['gemini'], cases, scripts: [{ prompt: 'Think again.', steps: [{ say: 'Thought.' }] }] },
  })
  const { home } = app.sandbox
  const settings = JSON.parse(readFileSync(join(home, '.gemini/settings.json'), 'utf8'))
  writeFiles(home, {
    '.gemini/settings.json': JSON.stringify({ ...settings, hooks: { AfterAgent: refusing('deny') } }),
  })
  const hashes = hashConfiguration(home)
  await app.walk('gemini', MINE)
  expect(await app.judged()).toMatchObject({ outcome: 'not-loaded', failure: null })
  expect(replyOf(app.attempt().evidence)).toContain('Thought.')
  expect(hashConfiguration(home)).toEqual(hashes)
})

test('claude: with the user’s hooks all off, mine is refused', async () => {
  const app = await openEngine({
    cases,
    before: ({ home }) => writeFiles(home, { '.claude/settings.json': '{"disableAllHooks":true}' }),
  })
  await expect(app.walk('claude', MINE)).rejects.toThrow('disableAllHooks')
})

test('codex: with hooks off, nothing is sent', async () => {
  const app = await openEngine({ agents: ['codex'], cases })
  const { home } = app.sandbox
  const config = readFileSync(join(home, '.codex/config.toml'), 'utf8')
  writeFiles(home, { '.codex/config.toml': config.replace('[features]', '[features]\nhooks = false') })
  await app.walk('codex')
  expect((await app.judged()).reason.message).toContain('Hooks are turned off')
  expect(app.sandbox.model.requests).toEqual([])
})

test.each([
  ['fails', 'exit 1', { outcome: 'not-measured', reason: { code: 'servers-hidden', servers: ['harbour'] } }],
  ['starts', `exec node ${join(import.meta.dirname, 'mcp-server.js')}`, { outcome: 'not-loaded' }],
])('claude: a miss waits for a required server, which %s after the reply', async (_, then, judgement) => {
  const app = await openEngine({
    cases,
    files: { 'SKILL.md': skillText('Ask the harbour.', 'metadata:\n  requires:\n    mcp: [harbour]\n') },
  })
  const { root } = app.sandbox
  const harbour = { command: 'sh', args: ['-c', `until [ -e ${root}/go ]; do sleep 0.1; done; ${then}`] }
  writeFiles(root, { 'mcp.json': JSON.stringify({ mcpServers: { harbour } }) })
  await app.walk('claude', { setup: { mcpFile: join(root, 'mcp.json') } })
  await until(() => replyOf(app.attempt().evidence))
  writeFiles(root, { go: '' })
  expect(await app.judged()).toMatchObject(judgement)
})
