import type { Deletion, SignOff } from '../../domain/gate/sign-off'
import type { Deliverable } from '../../domain/model/deliverables'
import { mergeFrames, type Frame } from '../../domain/model/frame'
import { inMegabytes, LIMITS } from '../../domain/model/limits'
import { refusal, Refusal } from '../../messages/problem'
import { attemptsOf, type Attempt, type Run } from '../../domain/model/run'
import type { ManualResult } from '../../domain/model/scripts'
import type { Revision } from '../../domain/model/skill'
import { decidedIn, type Decided } from '../../domain/results/blind'
import { digestOf } from '../../domain/results/digest'
import { isRevealed, type ModelScoring, type Preference } from '../../domain/results/gallery'
import type { SnapshotFile } from '../skills/revision'
import { loadAttempt, runOfAttempt } from './attempts'
import type { Db } from './database'
import { runFinder } from './gallery'
import { loadRawOutput, loadRecording } from './output'
import { loadBlob, loadRevision } from './revisions'
import type { StoredScripts } from './script-results'
import { getSetting } from './settings'

interface Stamped {
  readonly id: string
  readonly createdAt: string
}

export interface Output {
  readonly recording: readonly Omit<Frame, 'seq'>[]
  readonly transcript: string
}

/** What is stored with an attempt beside its evidence. */
export interface Kept {
  readonly files: readonly (Deliverable & { readonly seed: string | null })[]
  /** Read when it is wanted, since all attempts' together may be hundreds of megabytes. */
  readonly output: () => Output
  /** Short of the whole, only those that the tester may see. */
  readonly modelScorings: readonly (Stamped & { readonly scoring: ModelScoring })[]
}

export interface KeptRevision {
  readonly revision: Revision
  readonly files: readonly Omit<SnapshotFile, 'content'>[]
}

/** Runs of one skill, with all that belongs to them. */
export interface Bundle {
  readonly skillName: string
  /** Newest first. */
  readonly runs: readonly Run[]
  /** By attempt id. */
  readonly kept: Readonly<Record<string, Kept>>
  readonly revisions: readonly KeptRevision[]
  readonly preferences: readonly (Stamped & Preference & { readonly tester: string })[]
  /** What those choices come to, in a record for people. The other side may be of a run that is not here. */
  readonly decided?: readonly Decided[]
  readonly signOffs: readonly SignOff[]
  readonly deletions: readonly Deletion[]
  readonly scripts: readonly StoredScripts[]
  readonly manualResults?: readonly ManualResult[] | undefined
  readonly blobs: ReadonlyMap<string, Buffer>
}

/** How much is loaded beside the runs: nothing, a model's scores and the blind choices, the files to preview too, or everything. */
export type Depth = 'run' | 'scores' | 'previews' | 'whole'

export function tooLarge(): Refusal {
  return refusal('stored.record-too-large', { limit: inMegabytes(LIMITS.recordBytes) })
}

function loadKept(
  db: Db,
  attempts: readonly Attempt[],
  isWhole: boolean,
  spend: (bytes: number) => void,
): Bundle['kept'] {
  const files = db.prepare<[string], Kept['files'][number]>(
    'SELECT path, kind, bytes, hash, seed FROM attempt_files WHERE attempt_id = ? ORDER BY path',
  )
  const scorings = db.prepare<[string], Stamped & { scoring: string }>(
    'SELECT id, scoring, created_at AS createdAt FROM model_scorings WHERE attempt_id = ? ORDER BY created_at, id',
  )
  const size = db
    .prepare<[string], number>('SELECT total(octet_length(data)) FROM attempt_output WHERE attempt_id = ?')
    .pluck()
  const testerId = getSetting(db, 'tester-id')
  const keptWith = (attempt: Attempt): Kept => {
    const { id } = attempt
    if (isWhole) spend(size.get(id) ?? 0)
    const output = (): Output => ({
      recording: mergeFrames(loadRecording(db, id)).map(({ cols, rows, data }) => ({ cols, rows, data })),
      transcript: loadRawOutput(db, id),
    })
    const modelScorings = scorings
      .all(id)
      .map((row) => ({ ...row, scoring: JSON.parse(row.scoring) as ModelScoring }))
      .filter(({ scoring }) => isWhole || isRevealed(scoring, attempt, testerId))
    return { files: files.all(id), output, modelScorings }
  }
  return Object.fromEntries(attempts.map((attempt) => [attempt.id, keptWith(attempt)]))
}

/** The blind choices that any of these attempts was in. */
function preferencesOf(db: Db, attempts: readonly Attempt[]): Bundle['preferences'] {
  const ids = new Set(attempts.map(({ id }) => id))
  const sql = `SELECT id, left_id AS "left", right_id AS "right", winner_id AS winner, tester, created_at AS createdAt
    FROM preferences ORDER BY created_at, id`
  const all = db.prepare<[], Bundle['preferences'][number]>(sql).all()
  return all.filter(({ left, right }) => ids.has(left) || ids.has(right))
}

function loadDecided(db: Db, preferences: readonly Preference[]): Decided[] {
  const runOf = runFinder(db)
  // A choice may have been imported without the attempt on its other side.
  const ids = [...new Set(preferences.flatMap(({ left, right }) => [left, right]))].filter((id) => runOfAttempt(db, id))
  return decidedIn(
    ids.map((id) => digestOf(loadAttempt(db, id), runOf(id))),
    preferences,
  )
}

/** Call it, and use what it gives, in one transaction. */
export function loadBundle(
  db: Db,
  head: Omit<Bundle, 'kept' | 'revisions' | 'preferences' | 'blobs'>,
  depth: Depth,
): Bundle {
  const { runs, signOffs } = head
  const attempts = runs.flatMap(attemptsOf)
  const isWhole = depth === 'whole'
  let room: number = isWhole ? LIMITS.recordBytes : LIMITS.previewsBytes
  const spend = (bytes: number): void => {
    if ((room -= bytes) < 0) throw tooLarge()
  }
  if (depth === 'run') return { ...head, kept: {}, blobs: new Map(), revisions: [], preferences: [] }
  const kept = loadKept(db, attempts, isWhole, spend)
  const preferences = preferencesOf(db, attempts)
  const produced = depth === 'scores' ? [] : Object.values(kept).flatMap(({ files }) => files)
  const blobs = new Map<string, Buffer>()
  if (!isWhole) {
    for (const { hash, bytes } of produced) {
      const content = hash && !blobs.has(hash) && bytes <= Math.min(room, LIMITS.previewBytes) && loadBlob(db, hash)
      if (content) spend(blobs.set(hash, content) && bytes)
    }
    return { ...head, kept, blobs, preferences, revisions: [], decided: loadDecided(db, preferences) }
  }

  const ids = [...runs, ...attempts, ...signOffs].map(({ revision }) => revision.id)
  const filesOf = db.prepare<[string], { path: string; executable: number; hash: string }>(
    'SELECT path, executable, hash FROM revision_files WHERE revision_id = ? ORDER BY path',
  )
  const revisions = [
    ...new Set([...ids, ...runs.flatMap(({ plan }) => plan.neighbours).map(({ revisionId }) => revisionId)]),
  ].map((id) => ({
    revision: loadRevision(db, id),
    files: filesOf.all(id).map((file) => ({ ...file, executable: file.executable === 1 })),
  }))
  const fixtures = [...runs.flatMap(({ cases }) => cases), ...attempts].flatMap((each) => [
    ...(each.case.fixtures ?? []),
    ...(each.case.mocks ? [each.case.mocks] : []),
    ...(each.case.workspace?.sources ?? []),
  ])
  const hashes = [
    ...produced,
    ...revisions.flatMap(({ files }) => files),
    ...fixtures.flatMap(({ files }) => files),
  ].map(({ hash }) => hash)
  for (const hash of new Set([...hashes, ...produced.map(({ seed }) => seed)])) {
    const content = hash && loadBlob(db, hash)
    if (content) spend(blobs.set(hash, content) && (content.length * 4) / 3)
  }
  return { ...head, kept, revisions, preferences, blobs }
}
