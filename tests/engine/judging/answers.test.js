import { expect, test } from 'vitest'
import { LIMITS } from '../../../src/domain/model/limits'
import { hashOf } from '../../../src/engine/files/hash'
import { materialOf } from '../../../src/engine/judging/material'
import { questionOn } from '../../../src/engine/judging/question'
import { verified } from '../../../src/engine/judging/verification'
import { openDatabase } from '../../../src/engine/store/database'
import { addDeliverables } from '../../../src/engine/store/output'
import { closeDatabase } from '../../../src/engine/store/owners'
import { sandboxed } from '../../support/cli.js'
import { attemptOf, bash, caseOf, end, load, reply } from '../../support/evidence.js'
import { keyFor } from '../../support/leaks.js'
import { pdf } from '../../support/media.js'
import { docx, paragraph } from '../../support/office.js'

async function seen(events, files = {}) {
  const db = openDatabase((await sandboxed()).data)
  const asked = { type: 'prompt', text: 'Low water at Dover?' }
  const attempt = attemptOf(caseOf('trigger'), [asked, load(), ...events, end])
  // Only its files are stored.
  db.pragma('foreign_keys = OFF')
  for (const [path, content] of Object.entries(files))
    addDeliverables(db, attempt.id, [{ path, kind: 'created', bytes: 1, hash: hashOf(content), content, seed: null }])
  const material = await materialOf(db, attempt)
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
  expect(verified(claims, await seen(events))).toMatchObject([{ answer, doubt }])
})

test('a judge gets the masked text of documents, and nothing of one that does not open', async () => {
  const files = {
    'a.pdf': Buffer.from(
      pdf()
        .replace('24 Tf', '4 Tf')
        .replace('water', `ghp_${keyFor('judged')}`),
    ),
    'b.docx': docx(paragraph('High wa', 'ter')),
    'c.docx': Buffer.from('High water'),
  }
  const { passages, cut } = await seen([SAID], files)
  expect(passages.filter(({ part }) => part === 'files')).toMatchObject([
    { text: 'a.pdf\nLow ••••••••' },
    { text: 'b.docx\nHigh water' },
    { text: 'c.docx\n', label: 'created, does not open' },
  ])
  expect(cut).toEqual(['files'])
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
