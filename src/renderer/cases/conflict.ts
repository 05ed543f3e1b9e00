import type { CaseFields } from '../../domain/judge/case-fields'
import type { Problem } from '../../domain/model/problem'

type Key = keyof CaseFields

/** What the form calls a field, where that is not its key. */
const NAMES: Partial<Record<Key, string>> = {
  ...{ expect: 'triggering', expectedResult: 'expected result', note: 'reason', timeout: 'time-out' },
  ...{ followUps: 'follow-ups', checks: 'named checks' },
}

const named = (keys: readonly Key[]): string =>
  new Intl.ListFormat('en-GB').format(keys.map((key) => NAMES[key] ?? key))

/** For an edit whose case was changed on disk meanwhile, from the fields that each side changed. */
export function conflictOf(theirs: readonly Key[], mine: readonly Key[]): Problem {
  const both = theirs.filter((key) => mine.includes(key))
  return {
    message: `The file has changed this case’s ${named(theirs)} since you began.`,
    remedy:
      both.length > 0
        ? `Keeping yours replaces the file’s ${named(both)}. Discard shows the case as it is now.`
        : 'Keeping yours leaves that in place. Nothing is saved until you choose.',
  }
}
