import { IntlMessageFormat } from 'intl-messageformat'
import { expect, test } from 'vitest'
import { judge } from '../../src/domain/judge/judgement'
import { EN } from '../../src/messages/en'
import { expectationLabel } from '../../src/messages/expectation'
import { whyText } from '../../src/messages/outcome'
import { caseOf, end, evidenceOf, load } from '../support/evidence.js'

test('every entry of the catalogue parses as ICU', () => {
  for (const [code, text] of Object.entries(EN))
    expect(() => new IntlMessageFormat(text, 'en', undefined, { ignoreTag: true }), code).not.toThrow()
})

test('no code is in two parts of the catalogue', () => {
  const parts = import.meta.glob(['../../src/messages/en/*.ts', '!**/index.ts'], { eager: true })
  const codes = Object.values(parts).flatMap((part) => Object.values(part).flatMap(Object.keys))
  expect(codes.sort()).toEqual(Object.keys(EN).sort())
})

test('a value that looks like ICU or markup stays text', () => {
  const value = "{value} '{' # <b>$&</b>"
  expect(expectationLabel({ kind: 'contains', value })).toBe(`Reply contains “${value}”`)
})

test('a failure that no event holds has words too', () => {
  const snapshot = { ...caseOf('trigger'), followUps: ['And tomorrow?'] }
  const judgement = judge(snapshot, evidenceOf([load(), end]), { endedAt: '2026-01-01T00:00:00Z' })
  expect(judgement.failure.cause).toBe('cancelled')
  expect(whyText(judgement)).toEqual({
    message: 'The attempt ended before the case’s follow-ups were answered.',
    remedy: 'Run the case again.',
  })
})
