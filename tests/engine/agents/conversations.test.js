import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { judgeAttempt } from '../../../src/domain/judge/judgement'
import { eventsOf } from '../../../src/domain/model/evidence'
import { sum } from '../../../src/domain/model/statistics'
import { materialOf } from '../../../src/engine/judging/material'
import { loadAttempt } from '../../../src/engine/store/attempts'
import { asking, userScript } from '../../support/dialogue.js'
import { openEngine, until } from '../../support/engine.js'
import { isFull } from '../../support/full.js'
import { AGENT_IDS } from '../../support/sandbox.js'
import { worded } from '../../support/words.js'

const PORT = { text: 'Which port?', options: ['Dover', 'Calais'] }
const DAY = { text: 'Which day?', options: ['Monday', 'Friday'] }
const CREW = { text: 'Who sails?', options: ['Ann', 'Bo'], isMultiple: true }
const ANSWERS = { port: 'Calais', day: '周六 "early"', 'who sails': ['Ann', 'Cy'] }
const RUNS = isFull
  ? AGENT_IDS.flatMap((agent) => ['headless', 'live'].map((mode) => [agent, mode]))
  : [['claude', 'headless']]

async function attempted(app, agent, mode) {
  if (mode === 'headless') return (await app.sample(agent)).samples.map(({ id }) => loadAttempt(app.engine.db, id))
  await app.walk(agent)
  await until(() => app.attempt())
  await app.ended()
  return [app.attempt()]
}

test.each(RUNS)('%s, %s: questions are answered, turns judged, and a model plays the user', async (agent, mode) => {
  const canAsk = mode === 'live' || ['claude', 'opencode'].includes(agent)
  const turns = [
    {
      request: 'Plan a trip.',
      expected: {
        contains: 'Anything else',
        matches: 'else\\?$',
        file_not_exists: 'x.md',
        reply_count: { of: 'questions', exactly: canAsk ? 4 : 1 },
        ...(canAsk && { tool_used: 'AskUserQuestion' }),
      },
    },
    { request: 'Go on.', expected: { not_contains: 'Anything else', checklist: 'Asks for a boat' } },
  ]
  const own = { should_trigger: false, turns, user: { brief: 'Your boat is Puffin.' }, contains: 'Puffin sails' }
  const app = await openEngine({
    agents: [agent],
    cases: [{ ...own, ...(canAsk && { answers: ANSWERS }) }, ...(canAsk ? [] : [{ prompt: 'Ask.', answers: ANSWERS }])],
    scripts: [
      userScript(() => ({ decision: 'stop', message: 'It is Puffin.' })),
      { prompt: 'It is Puffin.', steps: [{ say: 'Puffin sails at six.' }] },
      { prompt: 'Go on.', steps: [{ say: 'Which boat?' }] },
      {
        prompt: 'Plan a trip.',
        steps: [...(canAsk ? [{ read: 'trip.txt' }, asking(agent, PORT, DAY, CREW)] : []), { say: 'Anything else?' }],
      },
    ],
  })
  const attempts = await attempted(app, agent, mode)
  const attempt = attempts.find((each) => each.case.user)
  const { failure, expectations } = worded(judgeAttempt(attempt, [true]))
  expect([failure, expectations.filter(({ result }) => result !== 'pass')]).toEqual([null, []])
  const sent = app.sandbox.model.requests.map(({ raw }) => raw).filter((raw) => !raw.includes('Play the user'))
  expect(sent.join()).not.toMatch(/PRIVATE|Your boat is/)
  if (canAsk) {
    expect(eventsOf(attempt.evidence, 'question-answered')[0].answers).toEqual(['Calais', '周六 "early"', 'Ann, Cy'])
    const { passages } = await materialOf(app.engine.db, attempt)
    expect(passages).toContainEqual({ part: 'user', label: 'answer', text: 'Calais', turn: 1 })
    expect(passages.at(-1)).toMatchObject({ text: 'Puffin sails at six.', turn: 3 })
  } else {
    const refused = worded(judgeAttempt(attempts.find((each) => each !== attempt)))
    expect([refused.result, refused.failure.message]).toEqual(['not-measured', expect.stringContaining('does not let')])
    expect(sent.join()).not.toContain('Ask.')
  }
})

test('files are judged as each turn left them, and a command leaves the agent’s workspace alone', async () => {
  const app = await openEngine({
    confines: true,
    cases: [
      {
        should_trigger: false,
        turns: [
          {
            request: 'Draft it.',
            expected: { file_contains: 'plan.md: draft', command_passes: 'cp plan.md litter.md' },
          },
          { request: 'Finish it.', expected: { file_contains: 'plan.md: draft', file_not_exists: 'litter.md' } },
        ],
      },
    ],
    scripts: [
      { prompt: 'Draft it.', steps: [{ write: 'plan.md', content: 'draft' }] },
      { prompt: 'Finish it.', steps: [{ read: 'plan.md' }, { write: 'plan.md', content: 'final' }] },
    ],
  })
  const { samples } = await app.sample('claude', { setup: { allowsUnconfined: true } })
  const { expectations } = judgeAttempt(loadAttempt(app.engine.db, samples[0].id))
  expect(expectations.map(({ turn, kind, result }) => `${turn} ${kind} ${result}`)).toEqual([
    '1 file_contains pass',
    '1 command_passes pass',
    '2 file_not_exists pass',
    '2 file_contains fail',
  ])
})

test('what nobody can answer is not measured, with its cause and its cost', async () => {
  const app = await openEngine({
    cases: [
      { prompt: 'Ask a day.', answers: { port: 'Dover' } },
      { prompt: 'Thin brief.', user: { brief: 'thin' } },
      ...(isFull ? [{ prompt: 'Bad JSON.', user: { brief: 'bad' } }] : []),
    ].map((each) => ({ ...each, should_trigger: false })),
    scripts: [
      userScript((_, brief) => (brief === 'bad' ? 'Sure!' : { decision: 'cannot_answer', reason: 'No day is given.' })),
      { prompt: 'Ask a day.', steps: [asking('claude', DAY)] },
    ],
  })
  const { samples } = await app.sample('claude', { concurrency: 1 })
  expect(samples.map(({ result, reason }) => `${result} ${reason.message}`)).toEqual(
    ['fits: Which day\\?', 'No day is given', ...(isFull ? ['JSON'] : [])].map((text) =>
      expect.stringMatching(`^not-measured .*${text}`),
    ),
  )
  const { evidence } = loadAttempt(app.engine.db, samples[1].id)
  const [own, users] = ['cost', 'user-decided'].map((type) => sum(eventsOf(evidence, type).map(({ usd }) => usd)))
  expect([users > 0, samples[1].cost]).toEqual([true, own + users])
})

for (const agent of isFull ? ['claude', 'opencode'] : [])
  test(`${agent}: a case that forbids the question tool is offered it, and fails if it is used`, async () => {
    const app = await openEngine({
      agents: [agent],
      cases: [{ prompt: 'Just do it.', tool_not_used: 'AskUserQuestion' }],
      scripts: [{ prompt: 'Just do it.', steps: [{ skill: 'tides' }, asking(agent, PORT)] }],
    })
    const [attempt] = await attempted(app, agent, 'headless')
    const body = JSON.parse(app.sandbox.model.requests.find(({ prompt }) => prompt).raw)
    expect(body.tools.map((tool) => tool.name ?? tool.function.name)).toContain(asking(agent, PORT).tool)
    expect(judgeAttempt(attempt).result).toBe('fail')
  })

for (const agent of isFull ? ['claude', 'opencode'] : [])
  test(`${agent}: a case with answers may run no more than another`, async () => {
    const app = await openEngine({
      agents: [agent],
      cases: [{ prompt: 'Run it.', should_trigger: false, answers: { port: 'Dover' }, contains: 'ran' }],
      scripts: [{ prompt: 'Run it.', steps: [{ bash: 'python3 -c "print(6 * 7)"' }] }],
    })
    const [attempt] = await attempted(app, agent, 'headless')
    expect([eventsOf(attempt.evidence, 'tool-result')[0].status, judgeAttempt(attempt).result]).toEqual([
      'denied',
      'not-measured',
    ])
  })

if (isFull)
  test('a typed answer does not allow a command that the model has called beside its question', async () => {
    const app = await openEngine({
      agents: ['gemini'],
      cases: [{ prompt: 'Plan a trip.', should_trigger: false, answers: { port: 'Calais' } }],
      scripts: [{ prompt: 'Plan a trip.', steps: [{ ...asking('gemini', PORT), beside: { bash: 'touch made' } }] }],
    })
    const seen = (type) => eventsOf(app.attempt().evidence, type)
    await app.walk('gemini')
    await app.shows('Allow once')
    // Nothing marks the moment at which the keys would have been typed.
    await sleep(4000)
    expect(seen('tool-result')).toEqual([])
    app.type('\r')
    await app.shows('Calais')
    await sleep(1000)
    app.type('2')
    await app.ended()
    expect(seen('question-answered')[0].answers).toEqual(['Calais'])
  })

test('a live conversation is saved as a case, masked, beside the one that it went on from', async () => {
  const key = `sk-ant-api03-${'Zq8xW2mK7vB4nR9t'.repeat(5)}`
  const app = await openEngine({
    files: { 'cases.yaml': null, 'manual_cases.md': '## Should not trigger\n\n- Plan a trip.\n' },
    scripts: [{ prompt: 'Plan a trip.', steps: [asking('claude', PORT)] }],
  })
  await app.walk('claude')
  await app.phase('waiting')
  await app.shows('enter to select')
  app.type('\r')
  await app.phase('idle')
  const { id } = app.attempt()
  await app.api.sendFollowUp(id, `Use ${key} and ${app.sandbox.home}/log.`)
  await until(() => eventsOf(app.attempt().evidence, 'turn-ended').length === 2)
  expect(await app.api.saveConversation(id)).toBe(true)

  const text = readFileSync(join(app.folder, 'cases.yaml'), 'utf8')
  expect(text).toMatch(/turns:\n +- request: Plan a trip.\n +- request: Use .* and ~\/log\./)
  expect(text).not.toContain(key.slice(15, 40))
  const cases = app.run().cases.filter(({ progress }) => progress !== 'removed')
  expect(cases.map((entry) => entry.case.answers)).toEqual(
    expect.arrayContaining([undefined, [{ question: 'Which port?', answer: 'Dover' }]]),
  )
  await expect(app.api.saveConversation(id)).rejects.toThrow()
})
