import { conversationOf } from '../../domain/judge/conversation'
import { judgeAttempt } from '../../domain/judge/judgement'
import { outlineOf, type Outline } from '../../domain/judge/outline'
import { previewOf, type Deliverable } from '../../domain/model/deliverables'
import { LIMITS } from '../../domain/model/limits'
import { scoringsIn } from '../../domain/model/review'
import { rubricKey } from '../../domain/model/rubric'
import type { Exhibit, Gallery } from '../../domain/results/gallery'
import { expectationLabel } from '../../messages/expectation'
import { loadAttempt } from '../store/attempts'
import type { Db } from '../store/database'
import { exhibitIds, loadModelScorings, loadPreferences } from '../store/gallery'
import { listDeliverables } from '../store/output'
import { madeFiles, textOf } from './documents'

const OUTLINED_FILES = 5
const OUTLINED_BYTES = 200_000

function outlineFrom(db: Db, reply: string, files: readonly Deliverable[]): Outline {
  const made = madeFiles(files)
  const documents = made.filter(
    ({ path, bytes }) => ['html', 'markdown', 'json'].includes(previewOf(path)) && bytes <= OUTLINED_BYTES,
  )
  const texts = documents.slice(0, OUTLINED_FILES).flatMap((file) => textOf(db, file) ?? [])
  return outlineOf(
    [reply.slice(0, OUTLINED_BYTES), ...texts],
    made.map(({ path }) => path),
  )
}

/** Null while it has turns to come, or if they broke off. */
export function loadExhibit(db: Db, id: string): Exhibit | null {
  const attempt = loadAttempt(db, id)
  const { revision, agent, model, purpose, startedAt, case: snapshot, reviews, draft } = attempt
  const { isComplete, reply } = conversationOf(snapshot, attempt.evidence)
  if (!isComplete) return null
  const { outcome, expectations } = judgeAttempt(attempt)
  const scorings = scoringsIn(reviews)
  const judged = loadModelScorings(db, id)
  return {
    ...{ id, revision, agent, model, purpose, startedAt, caseId: snapshot.id, prompt: snapshot.prompt },
    outcome: outcome ?? 'not-measured',
    unmet: expectations.filter(({ result }) => result === 'fail').map(expectationLabel),
    outline: outlineFrom(db, reply, listDeliverables(db, id)),
    scorings: [...scorings.values()],
    begun: draft?.begun ?? null,
    // A model's score would anchor the tester's, so no window gets it before theirs is in.
    modelScorings: judged.filter(({ rubric, scores }) => !scores || scorings.has(rubricKey(rubric))),
    judgedOn: judged.flatMap(({ rubric, scores }) => (scores ? [rubricKey(rubric)] : [])),
  }
}

export function loadGallery(db: Db, skillId: string): Gallery {
  const ids = exhibitIds(db, skillId)
  const exhibits = db.transaction(() => ids.slice(0, LIMITS.exhibits).flatMap((id) => loadExhibit(db, id) ?? []))()
  return {
    exhibits: exhibits.reverse(),
    preferences: loadPreferences(db, skillId),
    omitted: Math.max(0, ids.length - LIMITS.exhibits),
  }
}
