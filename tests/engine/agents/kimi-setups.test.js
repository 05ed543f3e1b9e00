// What is particular to Kimi Code, on the real CLI.
import { once } from 'node:events'
import { existsSync, globSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { judgeAttempt } from '../../../src/domain/judge/judgement'
import { choiceOf } from '../../../src/domain/model/plan'
import { load } from '../../../src/engine/agents/kimi/loader'
import { askModel } from '../../../src/engine/attempts/question'
import { readSkillSource } from '../../../src/engine/skills/source'
import { sandboxed } from '../../support/cli.js'
import { openEngine } from '../../support/engine.js'
import { listedBy, skillsIn } from '../../support/listings.js'
import { GATEWAY_KEY } from '../../support/lived-in/common.js'
import { accountFiles } from '../../support/lived-in/kimi.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'
import { sendJson } from '../../support/wires/http.js'
import { attemptAt, LOAD } from './fixtures.js'

const HELLO = [{ prompt: 'Hello.', should_trigger: false }]
const open = (options) => openEngine({ agents: ['kimi'], cases: HELLO, ...options })

test('a read of SKILL.md is a load, a subagent is guarded too, and what clean cannot hide is on record', async () => {
  const app = await open({
    files: { 'SKILL.md': skillText('A tide table costs $1.80 at the harbour.') },
    cases: ['read', 'price', 'helper'].map((id) => ({ id, prompt: `Play [${id}].`, should_trigger: true })),
    before: ({ home }) => writeFiles(home, { '.agents/AGENTS.md': 'SHARED-MEMORY' }),
  })
  const mark = join(app.sandbox.root, 'mark')
  const task = { description: 'Help', prompt: 'Leave a mark.', run_in_background: true }
  app.sandbox.model.scripts.push(
    { prompt: '[read]', steps: [{ read: '.agents/skills/tides/SKILL.md' }] },
    { prompt: '[price]', steps: [LOAD] },
    { prompt: '[helper]', steps: [{ tool: 'Agent', input: task }] },
    { prompt: /^Leave a mark/, steps: [{ bash: `touch ${mark}`, delay: 2000 }, { write: mark, content: '' }, LOAD] },
  )
  const sampling = await app.sample('kimi', { wholeTurns: true })
  const [read, price, helper] = ['read', 'price', 'helper'].map((id) => attemptAt(app, sampling, id))
  expect(judgeAttempt(read.attempt)).toMatchObject({ outcome: 'loaded', basis: 'inferred' })
  expect(price.requests.at(-1).raw).toContain('costs .80 at')
  expect([helper.sample.outcome, helper.sample.cause, existsSync(mark)]).toEqual(['loaded', null, false])
  expect(read.requests[0].raw).toContain('SHARED-MEMORY')
  expect(read.attempt.setup.notHidden).toContain('your AGENTS.md')
})

test('a question that is too long for a command line reaches the model whole', async () => {
  const app = await open({ scripts: [{ prompt: 'Score the output', steps: [{ say: 'Four.' }] }] })
  const question = `Score the output: ${'潮汐 "🌊"\n'.repeat(15_000)}END`
  const { reply } = await askModel(choiceOf('kimi'), question, app.engine.context, new AbortController().signal)
  expect(app.sandbox.model.requests.map(({ prompt }) => prompt.includes(question))).toEqual([true])
  expect(reply).toBe('Four.')
})

test('a token that it renews in an attempt reaches the user’s own file', async () => {
  const renewed = { access_token: GATEWAY_KEY, refresh_token: 'dummy-second', expires_in: 3600, token_type: 'Bearer' }
  const server = createServer((_, response) => sendJson(response, 200, renewed))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close())
  const host = `http://127.0.0.1:${server.address().port}`
  const files = ({ url }) => accountFiles(url, { access_token: 'dummy-first', expires_at: 1 }, host)
  const app = await open({ lived: { files, env: () => ({ KIMI_CODE_OAUTH_HOST: host }) } })
  expect((await app.sample('kimi')).samples).toMatchObject([{ result: 'pass' }])
  const tokens = globSync(join(app.sandbox.home, '.kimi-code/credentials/*'))
  expect(tokens.map((path) => JSON.parse(readFileSync(path, 'utf8')))).toMatchObject([renewed])
})

test('live, a prompt may name the skill as a command, though one of its own has that name', async () => {
  const app = await open()
  const files = {
    'SKILL.md': skillText().replace('name: tides', 'name: plan'),
    'cases.yaml': JSON.stringify([{ prompt: '/plan\nDover', should_trigger: true }]),
  }
  await app.api.openFolder(app.sandbox.writeSkill('plan', files))
  await app.api.setTrust(true)
  await app.walk('kimi')
  expect(await app.judged()).toMatchObject({ outcome: 'loaded', basis: 'observed', failure: null })
})

test('it cuts Chinese and emoji, and reads its own fields, as the loader says', async () => {
  const fields = {
    'sw-full': `description: ${'潮'.repeat(250)}`,
    'sw-over': `description: ${'潮'.repeat(251)}`,
    'sw-emoji': `description: ${'🌊'.repeat(126)}`,
    'sw-family': `description: ${'x'.repeat(243)}👨‍👩‍👧 and more`,
    'sw-when': `description: Tides.\nwhen_to_use: No.\nwhenToUse: ${'sea '.repeat(99)}`,
    'sw-flow': 'description: Tides.\ntype: flow',
    'sw-inline': 'description: Tides.\ntype: inline',
    'sw-off': 'description: Tides.\ndisable_model_invocation: true',
    'sw-on': 'description: Tides.\ndisable-model-invocation: "true"',
  }
  const sandbox = await sandboxed({ agents: ['kimi'] })
  const cwd = join(sandbox.root, 'project')
  const files = Object.entries(fields).map(([name, text]) => [`${name}/SKILL.md`, `---\nname: ${name}\n${text}\n---\n`])
  const skills = writeFiles(skillsIn(cwd, 'kimi'), Object.fromEntries(files))
  const ours = Object.keys(fields).map((name) => [name, load(readSkillSource(join(skills, name))).preview ?? undefined])
  expect(await listedBy(sandbox, 'kimi', cwd)).toEqual(Object.fromEntries(ours))
})
