import { expect, test } from 'vitest'
import { restored, withPhrases } from '../../../src/engine/records/phrases'
import { inWords } from '../../../src/messages/json'
import { phrase, problem } from '../../../src/messages/phrase'

const detail = phrase('delivered.about', { path: 'a.txt', detail: phrase('delivered.empty') })

test.each([
  { type: 'tested', kind: 'file_empty', value: 'a.txt', result: 'pass', detail },
  { type: 'skill-denied', skill: 'a', staged: true, reason: phrase('agent.permission-refused') },
  { type: 'turn-ended', failure: { cause: 'cancelled', ...problem('attempt.abandoned') } },
])('the phrases of a $type event come back from a record, to be shown in any language', (event) => {
  const written = JSON.parse(JSON.stringify(withPhrases({ evidence: [event] }), inWords))
  expect(restored(written)).toEqual({ evidence: [event] })
})

test('a field that is only ever text stays text, whatever a record puts beside it', () => {
  const event = { type: 'permission-asked', tool: 'Bash', phrases: { tool: { code: 'delivered.empty' } } }
  expect(restored({ evidence: [event] }).evidence[0].tool).toBe('Bash')
})
