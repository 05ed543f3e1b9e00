// Turns of the real Claude Code that are more than one conversation: subagents, workflows and compaction.
import { describe, expect, test } from 'vitest'
import { eventsOf, tokensOf } from '../../../src/domain/model/evidence'
import { openEngine } from '../../support/engine.js'
import { INSTALLS } from '../../support/full.js'
import { writeFiles } from '../../support/sandbox.js'
import { attemptAt, LOAD } from './fixtures.js'

const SCRIPT = "export const meta = { name: 'look', description: 'Look.' }\nreturn await agent('Work it out.')"
const FULL = { bash: 'ls', inputTokens: 990_000 }

describe.each(INSTALLS)('%s', (install) => {
  const open = (id, scripts, before) =>
    openEngine({ install, scripts, before, cases: [{ id, prompt: `Play [${id}].`, should_trigger: false }] })

  test('a subagent’s tokens count once and in full, though its records are written before they are known', async () => {
    const app = await open('helper', [
      { prompt: '[helper]', steps: [{ subagent: 'Look it up.', remark: 'One moment.' }] },
      { prompt: 'Look it up.', steps: [{ bash: 'ls', remark: 'Looking.', pause: 400 }] },
    ])
    const { sample, evidence } = attemptAt(app, await app.sample('claude'), 'helper')
    expect([sample.outcome, tokensOf(evidence)]).toEqual(['not-loaded', app.sandbox.model.requests.length * 640])
  })

  test('a load by a workflow’s agent is a load, and the turn waits for it', async () => {
    const app = await open(
      'flow',
      [
        { prompt: '[flow]', steps: [{ tool: 'Workflow', input: { script: SCRIPT } }] },
        { prompt: 'Work it out.', steps: [{ ...LOAD, delay: 500 }] },
      ],
      ({ home }) => writeFiles(home, { '.claude/settings.json': '{"permissions":{"allow":["Workflow"]}}' }),
    )
    await app.walk('claude', { setup: { kind: 'mine' } })
    expect(await app.judged()).toMatchObject({ outcome: 'loaded', failure: null })
  })

  test('a compaction in the middle of a turn is no interruption', async () => {
    const app = await open('long', [
      { prompt: 'This session is being continued', steps: ({ played }) => Array(played + 1).fill({ say: 'At ten.' }) },
      { prompt: '[long]', steps: [{ bash: 'pwd' }, { bash: 'ls .' }, FULL] },
    ])
    const { sample, evidence } = attemptAt(app, await app.sample('claude'), 'long')
    expect(app.rawOutput(sample.id)).toContain('"isCompactSummary":true')
    expect([sample.outcome, eventsOf(evidence, 'prompt').length]).toEqual(['not-loaded', 1])
  })
})
