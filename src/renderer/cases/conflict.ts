import type { CaseFields } from '../../domain/judge/case-fields'
import type { Problem } from '../../domain/model/problem'
import { phrase } from '../../messages/phrase'
import { listOf, say, type Code } from '../../messages/say'

type Key = keyof CaseFields

/** What the form calls each field. */
const NAMES: Record<Key, Code> = {
  prompt: 'cases-screen.field.prompt',
  expect: 'cases-screen.field.expect',
  title: 'cases-screen.field.title',
  expectedResult: 'cases-screen.field.expected',
  note: 'cases-screen.field.reason',
  tags: 'cases-screen.field.tags',
  timeout: 'cases-screen.field.timeout',
  project: 'cases-screen.field.project',
  rubric: 'cases-screen.field.rubric',
  followUps: 'cases-screen.field.follow-ups',
  checks: 'cases-screen.field.checks',
  fixtures: 'cases-screen.field.fixtures',
  expectations: 'cases-screen.field.expectations',
}

const named = (keys: readonly Key[]): string => listOf(keys.map((key) => say(NAMES[key])))

/** For an edit whose case was changed on disk meanwhile, from the fields that each side changed. */
export function conflictOf(theirs: readonly Key[], mine: readonly Key[]): Problem {
  const both = theirs.filter((key) => mine.includes(key))
  return {
    message: phrase('cases-screen.conflict', { fields: named(theirs) }),
    remedy:
      both.length > 0
        ? phrase('cases-screen.conflict.overlap', { fields: named(both) })
        : phrase('cases-screen.conflict.apart'),
  }
}
