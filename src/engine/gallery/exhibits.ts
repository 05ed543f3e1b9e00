import { conversationOf } from '../../domain/judge/conversation'
import { outlineOf, type Outline } from '../../domain/judge/outline'
import { caseKey } from '../../domain/model/case'
import { previewOf, type Deliverable } from '../../domain/model/deliverables'
import { LIMITS } from '../../domain/model/limits'
import { opinionsOf } from '../../domain/model/opinion'
import { rubricKey } from '../../domain/model/rubric'
import { digestOf } from '../../domain/results/digest'
import { isRevealed, type Exhibit, type Gallery } from '../../domain/results/gallery'
import { loadAttempt } from '../store/attempts'
import type { Db } from '../store/database'
import { exhibitIds, loadModelScorings, loadPreferences, placeInRun, runFinder } from '../store/gallery'
import { listDeliverables } from '../store/output'
import { getSetting } from '../store/settings'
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
export function loadExhibit(db: Db, id: string, runOf = runFinder(db)): Exhibit | null {
  const attempt = loadAttempt(db, id)
  const { sample, case: snapshot, reviews, draft } = attempt
  const { isComplete, reply } = conversationOf(snapshot, attempt.evidence)
  if (!isComplete) return null
  const run = runOf(id)
  const { runId, caseId, revision, target, purpose, outcome, unmet, score, scoreCounts } = digestOf(attempt, run)
  const testerId = getSetting(db, 'tester-id')
  const opinions = opinionsOf(reviews)
  const own = opinions.find((each) => each.testerId === testerId)
  const judged = loadModelScorings(db, id)
  return {
    ...{ id, runId, caseId, revision, target, purpose, outcome, unmet, score, scoreCounts },
    runStartedAt: run.startedAt,
    number: sample ?? placeInRun(db, id),
    isSample: sample !== null,
    caseKey: caseKey(snapshot),
    prompt: snapshot.prompt,
    outline: outlineFrom(db, reply, listDeliverables(db, id)),
    scoring: own?.scoring ?? null,
    otherScorings: opinions.flatMap((each) => (each !== own && each.scoring) || []),
    begun: draft?.begun ?? null,
    modelScorings: judged.filter((each) => isRevealed(each, attempt, testerId)),
    judgedOn: judged.flatMap(({ rubric, scores }) => (scores ? [rubricKey(rubric)] : [])),
  }
}

export function loadGallery(db: Db, skillId: string): Gallery {
  const ids = exhibitIds(db, skillId)
  const runOf = runFinder(db)
  const exhibits = db.transaction(() =>
    ids.slice(0, LIMITS.exhibits).flatMap((id) => loadExhibit(db, id, runOf) ?? []),
  )()
  return {
    exhibits: exhibits.reverse(),
    preferences: loadPreferences(db, skillId),
    omitted: Math.max(0, ids.length - LIMITS.exhibits),
  }
}
