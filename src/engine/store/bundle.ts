import type { Deletion, SignOff } from '../../domain/gate/sign-off'
import type { Deliverable } from '../../domain/model/deliverables'
import { mergeFrames, type Frame } from '../../domain/model/frame'
import { LIMITS } from '../../domain/model/limits'
import { Refusal } from '../../domain/model/problem'
import { attemptsOf, type Run } from '../../domain/model/run'
import type { Revision } from '../../domain/model/skill'
import type { ModelScoring, Preference } from '../../domain/results/gallery'
import { megabytes } from '../../messages/amounts'
import type { SnapshotFile } from '../skills/revision'
import type { Db } from './database'
import { loadRecording } from './output'
import { loadBlob, loadRevision } from './revisions'
import type { StoredScripts } from './script-results'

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
  readonly signOffs: readonly SignOff[]
  readonly deletions: readonly Deletion[]
  readonly scripts: StoredScripts | null
  readonly blobs: ReadonlyMap<string, Buffer>
}

/** How much is loaded beside the runs: nothing, the files to preview, or everything. */
export type Depth = 'run' | 'previews' | 'whole'

export function tooLarge(): Refusal {
  return new Refusal(
    `The record would be larger than ${megabytes(LIMITS.recordBytes)}.`,
    'Export one run at a time, or delete runs that you no longer need.',
  )
}

function loadKept(db: Db, ids: readonly string[], isWhole: boolean, spend: (bytes: number) => void): Bundle['kept'] {
  const files = db.prepare<[string], Kept['files'][number]>(
    'SELECT path, kind, bytes, hash, seed FROM attempt_files WHERE attempt_id = ? ORDER BY path',
  )
  const raw = db
    .prepare<[string], string>(`SELECT data FROM attempt_output WHERE attempt_id = ? AND channel = 'raw' ORDER BY id`)
    .pluck()
  const scorings = db.prepare<[string], Stamped & { scoring: string }>(
    'SELECT id, scoring, created_at AS createdAt FROM model_scorings WHERE attempt_id = ? ORDER BY created_at, id',
  )
  const size = db
    .prepare<[string], number>('SELECT total(octet_length(data)) FROM attempt_output WHERE attempt_id = ?')
    .pluck()
  const keptWith = (id: string): Kept => {
    if (isWhole) spend(size.get(id) ?? 0)
    const output = (): Output => ({
      recording: mergeFrames(loadRecording(db, id)).map(({ cols, rows, data }) => ({ cols, rows, data })),
      transcript: raw.all(id).join(''),
    })
    const modelScorings = scorings.all(id).map((row) => ({ ...row, scoring: JSON.parse(row.scoring) as ModelScoring }))
    return { files: files.all(id), output, modelScorings }
  }
  return Object.fromEntries(ids.map((id) => [id, keptWith(id)]))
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
  const kept =
    depth === 'run'
      ? {}
      : loadKept(
          db,
          attempts.map(({ id }) => id),
          isWhole,
          spend,
        )
  const produced = Object.values(kept).flatMap(({ files }) => files)
  const blobs = new Map<string, Buffer>()
  if (!isWhole) {
    for (const { hash, bytes } of produced) {
      const content = hash && !blobs.has(hash) && bytes <= Math.min(room, LIMITS.previewBytes) && loadBlob(db, hash)
      if (content) spend(blobs.set(hash, content) && bytes)
    }
    return { ...head, kept, blobs, revisions: [], preferences: [] }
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
  const fixtures = [...runs.flatMap(({ cases }) => cases), ...attempts].flatMap((each) => each.case.fixtures ?? [])
  const hashes = [
    ...produced,
    ...revisions.flatMap(({ files }) => files),
    ...fixtures.flatMap(({ files }) => files),
  ].map(({ hash }) => hash)
  for (const hash of new Set([...hashes, ...produced.map(({ seed }) => seed)])) {
    const content = hash && loadBlob(db, hash)
    if (content) spend(blobs.set(hash, content) && (content.length * 4) / 3)
  }
  const preferences = db
    .prepare<[object], Bundle['preferences'][number]>(
      `SELECT id, left_id AS "left", right_id AS "right", winner_id AS winner, tester, created_at AS createdAt FROM preferences
         WHERE EXISTS (SELECT 1 FROM attempts WHERE id IN (left_id, right_id) AND run_id IN (SELECT value FROM json_each(:runIds))) ORDER BY created_at, id`,
    )
    .all({ runIds: JSON.stringify(runs.map(({ id }) => id)) })
  return { ...head, kept, revisions, preferences, blobs }
}
