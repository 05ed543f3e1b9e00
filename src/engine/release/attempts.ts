// A skill's attempts as the release check counts them.
import { DEFAULT_GATE } from '../../domain/gate/blocker'
import { NOTHING_SHARED, withShared } from '../../domain/gate/shared'
import { caseKey, type Case } from '../../domain/model/case'
import { memo } from '../../domain/model/memo'
import type { Digest } from '../../domain/results/digest'
import { resultsOf, type Results } from '../../domain/results/results'
import { declaredTargets, readPinned } from '../attempts/pins'
import { isMaskedCopy } from '../records/mask'
import { readReviewFile } from '../review-file/read'
import type { Testable } from '../skills/content'
import { loadAttempt } from '../store/attempts'
import type { Db } from '../store/database'
import { loadDigests } from '../store/digests'
import { loadDeletions } from '../store/sign-offs'
import { whenDigested } from './digesting'

/** A masked record of format 1 has only the masked text of a case, which still stands for the case on disk. */
const unmasking = memo((db: Db) =>
  memo((cases: readonly Case[]) => {
    const known = new Map(cases.map((each) => [each.id, { each, key: caseKey(each) }]))
    const copies = new Map<string, boolean>()
    const isCopy = ({ id, caseId, caseKey: key }: Digest, original: Case): boolean => {
      const isMasked = copies.get(caseId + key) ?? isMaskedCopy(loadAttempt(db, id).case, original)
      copies.set(caseId + key, isMasked)
      return isMasked
    }
    return memo((run: readonly Digest[]) =>
      run.map((digest): Digest => {
        const onDisk = known.get(digest.caseId)
        const isMasked = onDisk && onDisk.key !== digest.caseKey && isCopy(digest, onDisk.each)
        return isMasked ? { ...digest, caseKey: onDisk.key } : digest
      }),
    )
  }),
)

export function unmasked(db: Db, cases: readonly Case[], byRun: readonly (readonly Digest[])[]): Digest[] {
  return ([] as Digest[]).concat(...byRun.map(unmasking(db)(cases)))
}

/** Where each of a skill's cases stands. Unlike the gate, this needs no checks and no script tests. */
export async function gatherResults(db: Db, skillId: string, { skill, subject }: Testable): Promise<Results> {
  // The skill may have been narrowed to the cases of one run.
  const cases = subject?.cases.cases ?? skill.cases
  const shared = readReviewFile(skill.folder)?.shared ?? NOTHING_SHARED
  const { digests } = await whenDigested(
    db,
    skillId,
    () => undefined,
    () => {
      const own = { ...NOTHING_SHARED, digests: unmasked(db, cases, loadDigests(db, skillId)) }
      return withShared(own, shared, loadDeletions(db, skillId))
    },
  )
  const tests = digests.filter(({ purpose }) => purpose === 'test')
  const pins = [...new Set(tests.map(({ target }) => target))].flatMap((target) => target.pins)
  const targets = declaredTargets(skill.folder, subject?.settings.targets).map(({ target }) => target)
  const policy = { ...(subject?.settings.gate ?? DEFAULT_GATE), targets, files: readPinned(skill.folder, pins) }
  return resultsOf({ cases, revision: skill.revision, digests: tests, policy })
}
