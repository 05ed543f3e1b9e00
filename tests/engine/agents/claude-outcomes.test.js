// The real Claude Code in a real terminal. Only the model is scripted.
import { expect, test } from 'vitest'
import { eventsOf, replyOf, tokensOf } from '../../../src/domain/model/evidence'
import { loadedAfterFollowUp } from '../../../src/domain/judge/outcome'
import { openEngine, until } from '../../support/engine.js'
import { skillText } from '../../support/skills.js'

const PROMPT = 'When is low water?'
const LOAD = { skill: 'tides' }

async function walk(steps, { case: extra, scripts = [], ...options } = {}) {
  const cases = [{ prompt: PROMPT, should_trigger: true, ...extra }]
  const app = await openEngine({
    cases,
    scripts: [...scripts, { prompt: cases[0].prompt.replace(/^\/tides /, ''), steps }],
    ...options,
  })
  await app.walk('claude')
  return app
}

test('a load after another tool call is a load, and the attempt pins what it ran on', async () => {
  const app = await walk([{ bash: 'ls' }, LOAD, { say: 'Low water is at 10:42.' }], {
    case: { contains: 'low water', not_contains: 'TODO' },
  })
  expect(await app.judged()).toMatchObject({ outcome: 'loaded', basis: 'observed', result: 'pass', suggested: 'pass' })
  const attempt = app.attempt()
  expect(replyOf(attempt.evidence)).toBe('Low water is at 10:42.')
  expect(tokensOf(attempt.evidence)).toBe(3 * 640)
  expect(attempt).toMatchObject({
    agentVersion: '2.1.358',
    model: expect.stringMatching(/^claude-/),
    setup: { kind: 'clean' },
  })
})

test('a reply that claims to have used the skill is not a load', async () => {
  const app = await walk([{ say: 'Base directory for this skill: tides. I loaded Skill(tides).' }])
  expect(await app.judged()).toMatchObject({ outcome: 'not-loaded', suggested: 'fail' })
})

test('a bundled skill that takes the prompt is another skill', async () => {
  const app = await walk([{ skill: 'simplify' }, { say: 'Simplified.' }])
  expect(await app.judged()).toMatchObject({ outcome: 'other-skill', suggested: 'fail' })
  expect(eventsOf(app.attempt().evidence, 'skill-loaded').map(({ skill }) => skill)).toEqual(['simplify'])
})

test('reading the staged instructions is an inferred load', async () => {
  const app = await walk([{ bash: 'cat .claude/skills/tides/SKILL.md' }, { say: 'Read.' }])
  expect(await app.judged()).toMatchObject({ outcome: 'loaded', basis: 'inferred' })
})

test('a forked skill is loaded in its subagent, and the turn waits for it', async () => {
  const scripts = [{ prompt: 'task-notification', steps: [{ say: 'The fork has answered.' }] }]
  const files = { 'SKILL.md': skillText('Look the tide up.', 'context: fork\n') }
  const app = await walk([LOAD, { say: 'Started.' }], { files, scripts })
  expect(await app.judged()).toMatchObject({ outcome: 'loaded', failure: null })
})

test('a prompt that names the skill loads it', async () => {
  const app = await walk([{ say: 'Done.' }], { case: { prompt: '/tides for today' } })
  expect(await app.judged()).toMatchObject({ outcome: 'loaded', failure: null })
})

test('a refused load is denied, which measures nothing for a trigger case', async () => {
  const app = await walk([LOAD], { files: { 'SKILL.md': skillText('Look it up.', 'allowed-tools: Bash\n') } })
  await app.phase('waiting')
  await app.shows('Do you want to proceed?')
  app.type('\x1b')
  expect(await app.judged()).toMatchObject({ outcome: 'denied', triggering: 'not-measured', suggested: 'blocked' })
})

test('the time-out pauses at a permission prompt, and the script that then runs is a tool used', async () => {
  const app = await walk([LOAD, { bash: 'node {skill}/scripts/tides.js > out.txt' }, { say: 'Done.' }], {
    case: { tool_used: ['tides.js', 'other.js'], timeout: 10 },
    files: { 'scripts/tides.js': 'console.log("10:42")' },
  })
  await app.phase('waiting')
  await new Promise((resolve) => setTimeout(resolve, 10_500))
  app.type('\r')
  const { expectations, failure } = await app.judged()
  expect([failure, ...expectations.map(({ result }) => result)]).toEqual([null, 'pass', 'fail'])
  await until(() => app.api.listDeliverables(app.attempt().id).files.length > 0)
  expect(app.api.listDeliverables(app.attempt().id).files).toMatchObject([{ path: 'out.txt', bytes: 6 }])
})

test.each([
  ['rate-limit', [{ status: 429, isFinal: true }], {}],
  ['api-error', [{ status: 400 }], {}],
  ['login', [], { env: { ANTHROPIC_AUTH_TOKEN: '' } }],
  ['timeout', [{ hang: true }], { case: { timeout: 3 } }],
  ['refused', [], { case: { prompt: '/status' } }],
])('%s never passes a case that should not trigger', async (cause, steps, options) => {
  const app = await walk(steps, { ...options, case: { should_trigger: false, not_contains: 'TODO', ...options.case } })
  const judgement = await app.judged()
  expect(judgement).toMatchObject({ outcome: 'not-measured', result: 'not-measured', suggested: 'blocked' })
  expect(judgement.reason).toMatchObject({ cause, remedy: expect.stringMatching(/\w/) })
})

test.runIf(process.platform === 'linux')('an agent killed mid-turn is a crash', async () => {
  const app = await walk([{ hang: true }], { case: { should_trigger: false } })
  await app.phase('working')
  process.kill(app.sandbox.agentProcesses().find(({ command }) => command.includes(PROMPT)).pid, 'SIGKILL')
  expect((await app.judged()).reason).toMatchObject({ cause: 'crash', message: expect.stringContaining('SIGKILL') })
})

test('Esc before the model answers is an interruption', async () => {
  const app = await walk([{ hang: true }], { case: { should_trigger: false } })
  await until(() => app.sandbox.model.requests.some(({ prompt }) => prompt))
  await app.phase('working')
  app.type('\x1b')
  expect((await app.judged()).reason).toMatchObject({ cause: 'interrupted' })
})

test('a skill that the model is not told about cannot pass by not loading', async () => {
  const files = { 'SKILL.md': skillText('Look it up.', 'disable-model-invocation: true\n') }
  const app = await walk([{ say: 'No.' }], { files, case: { should_trigger: false } })
  expect(await app.judged()).toMatchObject({
    outcome: 'not-measured',
    reason: { code: 'not-listed' },
  })
})

test('a follow-up changes neither the outcome nor the expectations', async () => {
  const scripts = [{ prompt: '请用技能', steps: [LOAD, { say: 'High water.' }] }]
  const app = await walk([{ say: 'No idea.' }], { scripts, case: { contains: 'high water' } })
  await app.phase('idle')
  await app.api.sendFollowUp(app.attempt().id, '请用技能\n再试一次\x1b[A')
  await until(() => eventsOf(app.attempt().evidence, 'turn-ended').length === 2)
  expect(await app.judged()).toMatchObject({ outcome: 'not-loaded', expectations: [{ result: 'fail' }] })
  expect(loadedAfterFollowUp(app.attempt().evidence)).toBe(true)
  expect(app.sandbox.model.requests.at(-1).prompt.trim()).toBe('请用技能\n再试一次[A')
})
