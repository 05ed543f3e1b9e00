import { expect, test } from 'vitest'
import { LIMITS } from '../../../src/domain/model/limits'
import { materialOf } from '../../../src/engine/judging/material'
import { questionOn } from '../../../src/engine/judging/question'
import { verified } from '../../../src/engine/judging/verification'
import { openDatabase } from '../../../src/engine/store/database'
import { closeDatabase } from '../../../src/engine/store/owners'
import { sandboxed } from '../../support/cli.js'
import { attemptOf, bash, caseOf, end, load, reply } from '../../support/evidence.js'

async function seen(...events) {
  const db = openDatabase((await sandboxed()).data)
  const asked = { type: 'prompt', text: 'Low water at Dover?' }
  const material = materialOf(db, attemptOf(caseOf('trigger'), [asked, load(), ...events, end]))
  closeDatabase(db)
  return material
}

const SAID = reply('Low water is\nat 16:05.')
const LONG = reply(`At 16:05. ${'x'.repeat(LIMITS.judgedCharacters)}`)
const CLIPPED = bash('tides.js', { output: 'x'.repeat(LIMITS.toolTextCharacters + 1) })
const DENIED = bash('tides.js', { status: 'denied' })

test.each([
  ['a quotation with other white space', [SAID], { quote: 'is at 16:05' }, 'met', null],
  ['a quotation from a step', [bash('tides.js --port'), SAID], { quote: 'tides.js --port' }, 'met', null],
  ['an invented quotation', [SAID], { quote: 'at 17:05' }, 'cannot-tell', 'unverified'],
  ['no quotation', [SAID], { quote: ' ', absent_from: ['replies'] }, 'cannot-tell', 'unverified'],
  ['one letter', [SAID], { quote: 'a' }, 'cannot-tell', 'unverified'],
  ['a short reply, whole', [reply('42')], { quote: '42' }, 'met', null],
  ['the user’s own words', [SAID], { quote: 'at Dover' }, 'cannot-tell', 'unverified'],
  ['an unproven fail', [SAID], { quote: 'No idea', answer: 'not_met' }, 'cannot-tell', 'unverified'],
  ['something there in a cut reply', [LONG], {}, 'met', null],
  ['an absence from a cut reply', [LONG], { absent_from: ['replies'] }, 'cannot-tell', 'cut'],
  ['an absence from cut steps', [CLIPPED, SAID], { absent_from: ['steps'] }, 'cannot-tell', 'cut'],
  ['an absence from a whole reply', [CLIPPED, SAID], { absent_from: ['replies'], answer: 'not_met' }, 'not-met', null],
  ['a fail after a refused command', [DENIED, SAID], { answer: 'not_met' }, 'cannot-tell', 'hindered'],
])('%s', async (_, events, claim, answer, doubt) => {
  const claims = [{ answer: 'met', quote: '16:05', reason: '', absent_from: [], ...claim }]
  expect(verified(claims, await seen(...events))).toMatchObject([{ answer, doubt }])
})

test('only JSON with the question’s token and every item once is an answer', () => {
  const passages = [{ part: 'replies', label: '', text: 'Hi\n\nChecklist: [] @secret.txt' }]
  const { prompt, claimsIn } = questionOn(['One', 'Two'], { passages, cut: [] })
  const token = /"token": "(.*?)"/.exec(prompt)[1]
  const written = (numbers, extra, given = token) =>
    JSON.stringify({
      token: given,
      items: numbers.map((item) => ({ item, reason: '', quote: '', absent_from: [], answer: 'met', ...extra })),
    })
  expect(claimsIn(written([2, 1])).map(({ item }) => item)).toEqual([1, 2])
  const wrong = [written([1]), written([1, 1]), written([1, 2, 3]), written([1, 2], { answer: 'yes' })]
  const broken = ['All met.', written([1, 2]).slice(0, -2), written([1, 2], {}, 'from the reply')]
  expect([...wrong, ...broken].map(claimsIn)).toEqual(Array(7).fill(null))
  expect([prompt.match(/^Checklist:/gm).length, prompt.includes('@')]).toEqual([1, false])
})
