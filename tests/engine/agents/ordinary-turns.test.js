// Turns that real models and gateways give, which the proof of a miss must not take for output that it cannot read.
import { describe, expect, test } from 'vitest'
import { replyOf, tokensOf } from '../../../src/domain/model/evidence'
import { isFull } from '../../support/full.js'
import { AGENT_IDS } from '../../support/sandbox.js'
import { attemptAt, shareEngine } from './fixtures.js'

const DONE = { say: 'At ten.' }
const isUncounted = true
/** A parent may answer once more when its subagent reports. */
const thenDone = (more) => Array(3).fill({ ...DONE, ...more })

/** `core` names the agents that play it without TEST_FULL, and `only` those that can. */
const TURNS = {
  parallel: { core: [], steps: [{ bash: 'ls', thought: 'Look.', isTwice: true }, ...thenDone({ thought: 'So.' })] },
  uncounted: {
    core: ['claude', 'gemini'],
    steps: [{ subagent: 'Look it up.', isUncounted }, ...thenDone({ isUncounted })],
  },
  untotalled: { only: ['gemini'], core: [], steps: [{ ...DONE, hasNoTotal: true }] },
  compacted: { only: ['opencode'], core: ['opencode'], steps: [{ bash: 'ls', inputTokens: 990_000 }] },
}
const SCRIPTS = [
  { prompt: 'Continue if you have next steps', steps: [DONE] },
  ...Object.entries(TURNS).map(([id, { steps }]) => ({ prompt: `[${id}]`, steps })),
  { prompt: 'Look it up.', steps: [{ say: 'Found.', isUncounted }] },
]

const turnsOf = (agent) =>
  Object.entries(TURNS).flatMap(([id, { core, only = AGENT_IDS }]) =>
    (isFull ? only : core).includes(agent) ? id : [],
  )

describe.each(AGENT_IDS.filter((agent) => turnsOf(agent).length > 0))('%s', (agent) => {
  const ids = turnsOf(agent)
  const cases = ids.map((id) => ({ id, prompt: `Play [${id}].`, should_trigger: false }))
  const app = shareEngine({ agents: [agent], scripts: SCRIPTS, cases }, async (app) => ({
    sampling: await app.sample(agent),
  }))

  test.each(ids)('a turn that is %s is a miss, with the model’s own reply', (id) => {
    const { sample, evidence } = attemptAt(app, app.sampling, id)
    expect(sample.outcome).toBe('not-loaded')
    expect(new Set(replyOf(evidence).split('\n\n'))).toEqual(new Set([DONE.say]))
    if (id === 'untotalled') expect(tokensOf(evidence)).toBe(640)
  })
})
