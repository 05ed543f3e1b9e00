import type { CaseFields } from '../../domain/judge/case-fields'
import type { Problem } from '../../domain/model/problem'
import { phrase } from '../../messages/phrase'
import { listOf, say } from '../../messages/say'

type Key = keyof CaseFields

const named = (keys: readonly Key[]): string => listOf(keys.map((key) => say('cases-screen.field', { key })))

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
