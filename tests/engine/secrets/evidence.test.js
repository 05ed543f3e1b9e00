import { expect, test } from 'vitest'
import { judge } from '../../../src/domain/judge/judgement'
import { caseKey } from '../../../src/domain/model/case'
import { isMaskedCopy } from '../../../src/engine/records/mask'
import { maskedCase, MaskedEvidence } from '../../../src/engine/secrets/evidence'
import { Mask } from '../../../src/engine/secrets/mask'
import { MASK } from '../../../src/engine/secrets/spans'

const caseWith = (fields) => ({ id: 'a', expect: 'trigger', golden: false, source: null, expectations: [], ...fields })

test('after every event of two turns, masked evidence is judged as it would be in clear', () => {
  const expectations = [
    ['tool_used', 'psql hunter2'],
    ['tool_not_used', 'psql swordfish'],
    ['contains', 'hunter'],
    ['not_contains', 'swordfish'],
    ['not_contains', 'hunter2'],
    ['max_seconds', '3'],
  ].map(([kind, value]) => ({ kind, value }))
  // The mask learns this one only from the first turn's output.
  const clear = caseWith({ prompt: 'Log in.', followUps: ['Again, with N3ap-tide-9'], expectations })
  const mask = new Mask().learn([
    ['A', 'hunter2'],
    ['B', 'swordfish'],
  ])
  const stored = maskedCase(mask, clear)
  const events = [
    [1, 0, { type: 'prompt', text: clear.prompt }],
    [1, 100, { type: 'skill-loaded', skill: 'tides', copy: 'staged', inferred: false }],
    [1, 200, { type: 'tool-call', id: 'c', tool: 'Bash', command: 'psql hunter2', summary: 'psql hunter2' }],
    [1, 300, { type: 'tool-result', id: 'c', status: 'ok', output: 'postgres://app:N3ap-tide-9@db' }],
    [1, 400, { type: 'reply', text: 'In.' }],
    [1, 400, { type: 'turn-ended', failure: null }],
    [2, 60_000, { type: 'prompt', text: clear.followUps[0] }],
    [2, 60_500, { type: 'reply', text: 'With hunter2.' }],
    [2, 60_500, { type: 'turn-ended', failure: null }],
  ].map(([turn, at, event]) => ({ ...event, turn, at }))

  const masking = new MaskedEvidence(mask, { case: clear, purpose: 'test' }, stored)
  const masked = []
  const brief = ({ expectations, ...rest }) => ({ ...rest, results: expectations.map(({ result }) => result) })
  for (const [index, event] of events.entries()) {
    masked.push(...masking.add([event]))
    expect(brief(judge(stored, masked))).toEqual(brief(judge(clear, events.slice(0, index + 1))))
  }
  expect(brief(judge(stored, masked)).results).toEqual(['pass', 'pass', 'pass', 'pass', 'fail', 'pass'])
  expect(JSON.stringify([stored, masked])).not.toMatch(/hunter2|swordfish/)
  expect(caseKey(stored)).toBe(caseKey(clear))
})

test('a case that a record of format 1 masked still stands for the one on disk, and an edited one does not', () => {
  const stored = caseWith({ prompt: `查订单号${MASK}…… with ghp_${MASK} (today)` })
  const standsFor = (prompt) => isMaskedCopy(stored, caseWith({ prompt }))
  const plain = caseWith({ prompt: 'Go.' })
  expect(isMaskedCopy(plain, { ...plain })).toBe(true)
  expect(isMaskedCopy(plain, { ...plain, answers: [{ question: 'Port', answer: 'Dover' }] })).toBe(false)
  expect(standsFor('查订单号20260101…… with ghp_abc (today)')).toBe(true)
  expect(standsFor('查订单号20260101…… with ghp_abc or not (today)')).toBe(false)
})
