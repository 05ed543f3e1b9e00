import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { ReviewFileState } from '../../domain/contract'
import { NOTHING_SHARED, toShare, type Shared } from '../../domain/gate/shared'
import { inMegabytes, LIMITS } from '../../domain/model/limits'
import { Refusal, refusal } from '../../messages/problem'
import { rewriteText } from '../files/text'
import type { Environment } from '../process/environment'
import { withoutHome } from '../records/mask'
import type { Gathered } from '../release/gathered'
import { Mask } from '../secrets/mask'
import { learnSkills, secretsOfUser } from '../secrets/sources'
import { repositoryOf } from '../skills/files'
import { REVIEW_FILE } from './name'
import { portableOf, reviewFileText } from './write'

export interface Saved extends Record<'attempts' | 'reviews', number> {
  readonly file: string
  readonly signedOff: boolean
  /** False when the file had all this already, or there is nothing to put in one. */
  readonly written: boolean
}

const CI_SETTINGS = ['.github/workflows', '.gitlab-ci.yml', '.circleci', 'azure-pipelines.yml', 'Jenkinsfile']

/** For text that leaves this machine. */
export function outwardMask(env: Environment, folders: readonly string[]): (text: string) => string {
  const mask = new Mask(withoutHome(env)).learn(secretsOfUser(env))
  learnSkills(mask, folders)
  return (text) => mask.text(text)
}

function isEmpty({ digests, signOffs, manualResults }: Shared): boolean {
  return digests.length + signOffs.length + manualResults.length === 0
}

/** The only writer of the file, and only a person's request leads here. What others saved in it stays. */
export function saveReviews({ folder, facts, reviewFile }: Gathered, env: Environment): Saved {
  const { revision, problem } = facts.skill
  if (!revision) throw problem ? new Refusal(problem) : refusal('skill-folder.no-own-file')
  // A line that cannot be read may be somebody's Fail.
  if (reviewFile?.fault && !reviewFile.isConflicted) throw new Refusal(reviewFile.fault.problem)
  const shared = portableOf(toShare(facts, revision), folder, facts.files)
  const { digests, signOffs, manualResults } = shared
  const text = reviewFileText(shared, outwardMask(env, [folder]))
  // As large as a checkout with CRLF makes it.
  if (Buffer.byteLength(text.replaceAll('\n', '\r\n')) > LIMITS.reviewFileBytes)
    throw refusal('review-file.too-large', { limit: inMegabytes(LIMITS.reviewFileBytes) })
  // With nothing current, an older file still says why its reviews no longer count.
  const written = text !== reviewFile?.text && (!isEmpty(shared) || isOutOfStep(shared, facts, reviewFile))
  const file = join(folder, REVIEW_FILE)
  if (written) rewriteText(file, text)
  const reviews = digests.flatMap(({ opinions }) => opinions).length + manualResults.length
  return { file, written, reviews, attempts: digests.length, signedOff: signOffs.length > 0 }
}

/** What would change the release check's answer. */
function marksOf({ digests, signOffs, manualResults }: Shared): string[] {
  return [
    ...digests.flatMap(({ id, verdict, opinions }) => [
      `${id} ${verdict}`,
      ...opinions.map(({ testerId, reviewedAt }) => `${id} ${testerId} ${reviewedAt}`),
    ]),
    ...signOffs.map(({ id, cases }) => `${id} ${cases}`),
    ...manualResults.map(({ id }) => id),
  ]
}

function isOutOfStep(wanted: Shared, { deletions }: Gathered['facts'], file: Gathered['reviewFile']): boolean {
  const saved = file?.shared ?? NOTHING_SHARED
  const marks = new Set(marksOf(saved))
  const kept = new Set(wanted.digests.map(({ runId }) => runId))
  const deleted = new Set(deletions.map(({ run }) => run.id))
  return (
    Boolean(file?.isConflicted) ||
    marksOf(wanted).some((mark) => !marks.has(mark)) ||
    saved.digests.some(({ runId }) => deleted.has(runId) && !kept.has(runId))
  )
}

/** Null where there is nothing to say: a skill with no file is offered one only in a repository that has CI. */
export function reviewFileState({ folder, facts, reviewFile }: Gathered): ReviewFileState {
  const { revision } = facts.skill
  if (!revision || (reviewFile?.fault && !reviewFile.isConflicted)) return null
  if (!reviewFile) {
    const repository = repositoryOf(folder)
    if (!repository || !CI_SETTINGS.some((path) => existsSync(join(repository, path)))) return null
    const { signOffs, digests } = toShare(facts, revision)
    return signOffs.length > 0 || digests.some(({ opinions }) => opinions.length > 0) ? 'none' : null
  }
  const wanted = portableOf(toShare(facts, revision), folder, facts.files)
  if (isOutOfStep(wanted, facts, reviewFile)) return 'behind'
  return isEmpty(wanted) ? null : 'saved'
}
