import { expect, test } from 'vitest'
import { Answers } from '../../../src/engine/walkthrough/answers'

const HEARD = {
  ask: { type: 'permission-asked', tool: 'Bash' },
  late: { type: 'permission-answered', isLate: true },
  end: { type: 'turn-ended', failure: null },
}
const nameOf = (event) => Object.keys(HEARD).find((name) => HEARD[name] === event) ?? 'answer'

test.each([
  ['a key answers, and the agent’s late word is dropped', 'ask y late', 'ask answer'],
  ['another key does not', 'ask j late', 'ask late'],
  ['a second key answers nothing', 'ask y y late ask', 'ask answer ask'],
  ['a key before the question answers nothing', 'y ask late', 'ask late'],
  ['the end of the first call leaves the second question open', 'ask y ask late', 'ask answer ask'],
  ['nothing carries over to the next turn', 'ask y ask end y ask late', 'ask answer ask end ask late'],
])('%s', (_name, steps, expected) => {
  const answers = new Answers(/^y$/)
  const seen = steps
    .split(' ')
    .flatMap((step) => (HEARD[step] ? answers.among([HEARD[step]]) : (answers.pressed(step), [])))
  expect([...seen, ...answers.among([])].map(nameOf).join(' ')).toBe(expected)
})
