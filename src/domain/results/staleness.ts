import { caseKey, type Case, type Expect } from '../model/case'
import type { Pin } from '../model/plan'
import type { Attempt, Run } from '../model/run'
import type { OpenSkill, Revision } from '../model/skill'
import { changedPin, type PinnedFiles } from '../model/target'
import type { Digest } from './digest'

/** What has changed since an attempt was made. */
export type Change = 'case' | 'triggering' | 'instructions' | 'files' | Pin['kind']

/** The change to a skill or a case that makes an attempt out of date. Only content is compared. Null if there is none. */
export function changeSince(
  then: Pick<Digest, 'caseKey' | 'revision'>,
  key: string,
  expect: Expect,
  revision: Revision,
): Change | null {
  if (then.caseKey !== key) return 'case'
  if (then.revision.triggering !== revision.triggering) return 'triggering'
  // If the skill should not load, a change to its instructions or files cannot affect the result.
  if (expect === 'no-trigger') return null
  if (then.revision.instructions !== revision.instructions) return 'instructions'
  return then.revision.files === revision.files ? null : 'files'
}

/** The current case that an attempt belongs to. A case is still the same if only its id has changed. */
export function caseFinder<Each extends Record<'id' | 'key', string>>(
  cases: readonly Each[],
): (then: Pick<Digest, 'caseId' | 'caseKey'>) => Each | undefined {
  const byId = new Map(cases.map((each) => [each.id, each]))
  const byKey = new Map(cases.map((each) => [each.key, each]))
  return ({ caseId, caseKey: key }) => {
    const own = byId.get(caseId)
    return own?.key === key ? own : (byKey.get(key) ?? own)
  }
}

export function isStale(attempt: Pick<Attempt, 'case' | 'revision'>, now: Case, revision: Revision): boolean {
  return (
    changeSince({ caseKey: caseKey(attempt.case), revision: attempt.revision }, caseKey(now), now.expect, revision) !==
    null
  )
}

/** The ids of a sampling's cases whose results are out of date, given the files on disk. */
export function staleCases(
  { cases, revision, plan }: Pick<Run, 'revision' | 'plan'> & { readonly cases: readonly Case[] },
  skill: Pick<OpenSkill, 'revision' | 'cases'>,
  files: PinnedFiles,
): Set<string> {
  if (plan.sampling?.candidate || plan.sampling?.routing) return new Set()
  const onDisk = new Map(skill.cases.map((each) => [each.id, each]))
  const stale = cases.filter((each) => {
    const now = onDisk.get(each.id)
    return !now || !skill.revision || changedPin(plan, files) || isStale({ case: each, revision }, now, skill.revision)
  })
  return new Set(stale.map(({ id }) => id))
}
