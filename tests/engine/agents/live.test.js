// The real CLIs in a real terminal: one walkthrough each, a case for each test.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { eventsOf, firstTurn, phaseOf, replyOf } from '../../../src/domain/model/evidence'
import { loadedAfterFollowUp } from '../../../src/domain/judge/outcome'
import { KITS } from '../../support/agents/index.js'
import { until } from '../../support/engine.js'
import { TABLE_AGENTS } from '../../support/full.js'
import { AGENT_IDS } from '../../support/sandbox.js'
import { worded } from '../../support/words.js'
import { AGENTS, hashConfiguration, interrupt, LOAD, shareEngine, tracesIn } from './fixtures.js'

const PROMPTS = {
  load: '-x 明天几点退潮？\nAsk @harbour',
  none: '!touch ran',
  asks: 'Leave a mark.',
  error: 'Fail.',
  escape: 'Take your time.',
}

describe.each(AGENT_IDS)('%s', (agent) => {
  const app = shareEngine(
    {
      agents: [agent],
      cases: Object.entries(PROMPTS).map(([id, prompt]) => ({ id, prompt, should_trigger: id === 'load' })),
      scripts: [
        { prompt: '退潮', steps: [LOAD, { say: '10:42 退潮。' }] },
        { prompt: PROMPTS.error, steps: [{ status: 400 }] },
        { prompt: PROMPTS.escape, steps: [{ hang: true }] },
      ],
    },
    async ({ sandbox, walk }) => {
      const hashes = hashConfiguration(sandbox.home)
      await walk(agent)
      return { hashes }
    },
  )
  const received = () => app.sandbox.model.requests.flatMap(({ prompt }) => prompt?.trim() ?? [])
  const turnsEnded = (count) => until(() => eventsOf(app.attempt().evidence, 'turn-ended').length === count)

  async function allow() {
    await app.phase('waiting')
    await app.shows(KITS[agent].permission)
    app.type('\r')
  }

  test('a load', async () => {
    if (KITS[agent].asksToLoad) await allow()
    expect(await app.judged()).toMatchObject({ outcome: 'loaded', failure: null, suggested: 'pass' })
    expect(replyOf(app.attempt().evidence)).toBe('10:42 退潮。')
    // The key is the answer, and Gemini CLI's own word comes only when the call has ended.
    if (agent === 'gemini')
      expect(eventsOf(app.attempt().evidence, 'permission-answered').map(({ isLate }) => isLate)).toEqual([undefined])
    expect(app.attempt()).toMatchObject({ agentVersion: AGENTS[agent].version, model: expect.any(String) })
    expect(received()).toContain(PROMPTS.load)
  })

  if (!TABLE_AGENTS.includes(agent)) return

  test('a completed turn with no load, and a follow-up that changes nothing', async () => {
    await app.api.runCase('none')
    expect(await app.judged()).toMatchObject({ outcome: 'not-loaded', suggested: 'pass' })
    expect(received()).toContain(PROMPTS.none)

    const followUp = '!再问一次：\n几点退潮 @harbour'
    await app.api.sendFollowUp(app.attempt().id, followUp)
    if (KITS[agent].asksToLoad)
      await until(() => eventsOf(app.attempt().evidence, 'permission-asked').length).then(allow)
    await turnsEnded(2)
    expect(received()).toContain(followUp)
    expect(loadedAfterFollowUp(app.attempt().evidence)).toBe(true)
    expect(await app.judged()).toMatchObject({ outcome: 'not-loaded' })
  })

  // Codex names a skill with `$`.
  if (agent !== 'codex') {
    test('a follow-up that calls the skill by name is one turn, with its load', async () => {
      app.sandbox.model.scripts.push({ prompt: 'Dover', steps: [{ say: 'At ten.' }] })
      await app.api.sendFollowUp(app.attempt().id, '/tides Dover')
      await turnsEnded(3)
      const turn = app.attempt().evidence.filter((each) => each.turn === 3)
      const told = turn.filter(({ type }) => ['prompt', 'skill-loaded', 'reply', 'turn-ended'].includes(type))
      expect(told.map(({ text, skill, failure }) => text?.trim().replace('/skill:', '/') ?? skill ?? failure)).toEqual([
        '/tides Dover',
        'tides',
        'At ten.',
        null,
      ])
    })
  }

  test('the agent’s own question waits for the tester', async () => {
    const mark = join(app.sandbox.home, 'mark')
    app.sandbox.model.scripts.push({ prompt: PROMPTS.asks, steps: [{ bash: `touch ${mark}`, escalate: true }] })
    await app.api.runCase('asks')
    await app.phase('waiting')
    expect(existsSync(mark)).toBe(false)
    await allow()
    const { secondPermission } = KITS[agent]
    if (secondPermission) await app.shows(secondPermission).then(allow)
    expect(await app.judged()).toMatchObject({ outcome: 'not-loaded' })
    expect(existsSync(mark)).toBe(true)
    expect(eventsOf(firstTurn(app.attempt().evidence), 'permission-answered')).toHaveLength(secondPermission ? 2 : 1)
  })

  if (agent === 'opencode') {
    test('so does a question of the model’s', async () => {
      const questions = [{ question: 'Which port?', header: 'Port', options: [{ label: 'Dover', description: '' }] }]
      app.sandbox.model.scripts.push({ prompt: 'Ask me.', steps: [{ tool: 'question', input: { questions } }] })
      await app.api.sendFollowUp(app.attempt().id, 'Ask me.')
      await app.phase('waiting')
      await app.shows('Which port?')
      app.type('\r')
      await turnsEnded(2)
      expect(eventsOf(app.attempt().evidence, 'permission-answered')).toHaveLength(2)
    })
  }

  if (agent === 'codex') {
    test('a turn that leaves a subagent at work is no miss, and the subagent opens no other', async () => {
      let free
      const after = new Promise((resolve) => (free = resolve))
      app.sandbox.model.scripts.push(
        { prompt: 'Delegate.', steps: [{ subagent: 'Look it up.' }, { say: 'On its way.', atOnce: true }] },
        { prompt: 'Look it up.', steps: [{ ...LOAD, after }] },
      )
      await app.api.tryPrompt({ prompt: 'Delegate.', expect: 'no-trigger' })
      expect(await app.judged()).toMatchObject({ outcome: 'not-measured', suggested: 'blocked' })
      free()
      await until(() => app.rawOutput(app.attempt().id).includes('subagent-completed'))
      expect(phaseOf(app.attempt().evidence)).toBe('idle')
    })
  }

  if (agent === 'claude') {
    test('an Esc that comes before the prompt is on record is not measured', async () => {
      app.sandbox.model.scripts.push({ prompt: 'Never mind.', steps: () => (app.type('\x1b'), [{ hang: true }]) })
      await app.api.tryPrompt({ prompt: 'Never mind.', expect: 'no-trigger' })
      expect(await app.judged()).toMatchObject({ outcome: 'not-measured', reason: { cause: 'interrupted' } })
    })
  }

  test('an API error is not measured', async () => {
    await app.api.runCase('error')
    expect(await app.judged()).toMatchObject({ outcome: 'not-measured', reason: { cause: 'api-error' } })
  })

  test('an Esc is not measured', async () => {
    await app.api.runCase('escape')
    await until(() => received().includes(PROMPTS.escape))
    await app.phase('working')
    await interrupt(app)
    expect(await app.judged()).toMatchObject({ outcome: 'not-measured', reason: { cause: 'interrupted' } })
  })

  test('after it, the remedy for stray keys clears the input line and quits nothing', async () => {
    const send = () => app.api.sendFollowUp(app.attempt().id, 'Go on.')
    expect(await send().catch((error) => worded(error.problem))).toMatchObject({
      remedy: expect.stringContaining('type a letter'),
    })
    app.type('ж')
    await app.shows('ж')
    app.type('\x03')
    await send()
    await turnsEnded(2)
    expect(eventsOf(app.attempt().evidence, 'prompt').at(-1).text.trim()).toBe('Go on.')
  })

  test('the user’s configuration is unchanged, and no process, workspace or history is left', async () => {
    await app.api.closeRun()
    await app.engine.runner.settled()
    expect(app.sandbox.agentProcesses()).toEqual([])
    expect(readdirSync(app.sandbox.workspaces)).toEqual([])
    expect(hashConfiguration(app.sandbox.home)).toEqual(app.hashes)
    expect(tracesIn(app.sandbox, [PROMPTS.none, PROMPTS.escape, 'Go on.'])).toEqual([])
  })
})
