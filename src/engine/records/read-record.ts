import type { z } from 'zod'
import type { Case } from '../../domain/model/case'
import { distinctColumns, hasSeveralModels } from '../../domain/model/column'
import type { Attempt, Run } from '../../domain/model/run'
import type { Revision } from '../../domain/model/skill'
import { targetsOf } from '../../domain/model/target'
import { digestOf } from '../../domain/results/digest'
import { refusal } from '../../messages/problem'
import { hashOfParts } from '../files/hash'
import type { Output } from '../store/bundle'
import type { Incoming, IncomingAttempt, IncomingRun, Loaded } from '../store/merge'
import {
  pinsOfFormat1,
  upgradedCase,
  upgradedReviews,
  upgradedRevision,
  upgradedWaiver,
  type ContentOf,
} from '../store/migrations/upgrades'
import { restored } from './phrases'
import type { OpenRecord } from './record-file'
import { RecordOutline, type RunOutline } from './schema'
import { AttemptRecord } from './schema/attempt'
import { PATH_OUTSIDE } from './schema/values'

/** Clocks differ, but a run from far ahead would count as the latest for ever. */
const CLOCK_SLACK_MS = 24 * 60 * 60 * 1000
/** The texts of an attempt that are stored a part at a time. */
const OUTPUT = /^\/transcript$|^\/recording\/\*\/data$/

/** Returns the JSON itself and not zod's copy, so that a second export gives the same text. */
function checked<Value>(record: OpenRecord, schema: z.ZodType<Value>, json: unknown, at: PropertyKey[] = []): Value {
  const [issue] = schema.safeParse(json).error?.issues ?? []
  if (!issue) return json as Value
  const fault = issue.message === PATH_OUTSIDE ? 'path-outside' : 'invalid'
  throw record.refusal(fault, { at: [...at, ...issue.path].join('.'), detail: issue.message })
}

function assertFits(record: OpenRecord, { revisions }: RecordOutline, time: string, revisionId?: string): void {
  if (Date.parse(time) > Date.now() + CLOCK_SLACK_MS) throw refusal('import.future', { name: record.name })
  if (revisionId && !revisions.some(({ revision }) => revision.id === revisionId))
    throw record.refusal('missing-revision')
}

type WrittenPlan = RunOutline['run']['plan']
type CaseReader = (written: Case) => Case

/** Only the plan of a run in format 1 has no pins. */
function caseReader({ pins }: WrittenPlan, contentOf: ContentOf): CaseReader {
  return (written) => (pins ? written : upgradedCase(written, contentOf))
}

function loadedOf({ json }: OpenRecord, caseOf: CaseReader, written: AttemptRecord): Loaded {
  const { files, recording, transcript } = written
  const attempt: Attempt = {
    ...written,
    case: caseOf(written.case),
    draft: null,
    reviews: upgradedReviews(written.reviews),
  }
  function* output(): Generator<Output> {
    for (const frame of recording)
      for (const data of json.textOf(frame.data)) yield { recording: [{ ...frame, data }], transcript: '' }
    for (const part of json.textOf(transcript)) yield { recording: [], transcript: part }
  }
  return { attempt, files, output: output() }
}

function runOf(
  record: OpenRecord,
  outline: RecordOutline,
  { run, skill, cases }: RunOutline,
  at: PropertyKey[],
  contentOf: ContentOf,
): IncomingRun {
  const revisionOf = (id: string): Revision | undefined =>
    outline.revisions.find(({ revision }) => revision.id === id)?.revision
  const triggeringOf = (id: string): string | undefined => revisionOf(id)?.triggering
  const revision = revisionOf(skill.revision.id) ?? skill.revision
  const caseOf = caseReader(run.plan, contentOf)
  const head: Run = {
    ...{ ...run, skillName: skill.name, revision, isImported: true, currentCaseId: null },
    plan: { ...run.plan, pins: run.plan.pins ?? pinsOfFormat1(run.plan, null, triggeringOf) },
    cases: cases.map(({ attempts, progress, removed, cells, status, review, ...snapshot }) => ({
      ...{ case: caseOf(snapshot), progress, attempts: [] },
    })),
  }
  assertFits(record, outline, run.startedAt, skill.revision.id)
  if ((run.kind === 'sampling') !== (run.plan.sampling !== null)) throw record.refusal('wrong-plan')
  const { agents } = head.plan
  if (distinctColumns(agents).length < agents.length) throw record.refusal('wrong-model')

  /** Checks one attempt, and keeps of it only what tells whether it is new. */
  function attemptOf(marker: unknown, caseId: string, path: PropertyKey[]): IncomingAttempt {
    const written = restored(checked(record, AttemptRecord, record.json.valueOf(marker, OUTPUT), path))
    const { attempt } = loadedOf(record, caseOf, written)
    assertFits(record, outline, attempt.startedAt, attempt.revision.id)
    if (attempt.case.id !== caseId) throw record.refusal('wrong-case')
    // Proves that it can be judged, before it is kept.
    const { target } = digestOf(attempt, head)
    if (hasSeveralModels(agents) && !targetsOf(head.plan).includes(target)) throw record.refusal('wrong-model')
    const { id, endedAt, reviews, rulings } = attempt
    return { id, endedAt, reviews, rulings, modelScorings: written.modelScorings, load: loader(record, caseOf, marker) }
  }
  const attempts = cases.flatMap((entry, place) =>
    entry.attempts.map((marker, index) => attemptOf(marker, entry.id, [...at, 'cases', place, 'attempts', index])),
  )
  return { run: head, attempts }
}

function loader(record: OpenRecord, caseOf: CaseReader, marker: unknown): IncomingAttempt['load'] {
  return () => loadedOf(record, caseOf, restored(record.json.valueOf(marker, OUTPUT) as AttemptRecord))
}

function* decoded(base64: Iterable<string>): Generator<Buffer> {
  let rest = ''
  for (const part of base64) {
    const text = rest + part
    const end = text.length - (text.length % 4)
    yield Buffer.from(text.slice(0, end), 'base64')
    rest = text.slice(end)
  }
  yield Buffer.from(rest, 'base64')
}

/** Checks a file's content, and returns the function that reads it. */
function blobOf(record: OpenRecord, hash: string, marker: string): () => Buffer {
  const parts = (): Iterable<Buffer> => decoded(record.json.textOf(marker))
  let size = 0
  function* counted(): Generator<Buffer> {
    for (const part of parts()) yield ((size += part.length), part)
  }
  if (hashOfParts(counted()) !== hash) throw record.refusal('wrong-hash')
  return () => {
    const content = Buffer.allocUnsafe(size)
    let at = 0
    for (const part of parts()) at += part.copy(content, at)
    return content
  }
}

/** Checks all of a record, and holds only its outline. The rest is read from it again, so it has to stay open. */
export function readRecord(record: OpenRecord): Incoming {
  const written = restored(checked(record, RecordOutline, record.outline()))
  const blobs = new Map(Object.entries(written.blobs).map(([hash, marker]) => [hash, blobOf(record, hash, marker)]))
  const contentOf: ContentOf = (hash) => blobs.get(hash)?.()
  const isFormat1 = written.run && !written.run.plan.pins
  const revisions = written.revisions.map(({ revision, files }) => ({
    revision: isFormat1 ? { ...upgradedRevision(revision, files, contentOf) } : revision,
    files,
  }))
  const outline = { ...written, revisions }
  const { run, skill, otherRuns = [], release, preferences, signOffs, manualResults = [] } = outline
  const { deletions = [], scripts = [] } = release ?? {}
  const runs = [
    ...(run ? [runOf(record, outline, { ...outline, run }, [], contentOf)] : []),
    ...otherRuns.map((other, index) => runOf(record, outline, other, ['otherRuns', index], contentOf)),
  ]
  const ids = runs.flatMap(({ attempts }) => attempts.map(({ id }) => id))
  if (new Set(ids).size < ids.length) throw record.refusal('same-id')
  for (const { createdAt, revision } of signOffs) assertFits(record, outline, createdAt, revision.id)
  for (const { createdAt } of [...scripts, ...manualResults]) assertFits(record, outline, createdAt)
  return {
    ...{ skillName: skill.name, runs, revisions, preferences, deletions, scripts, manualResults, blobs },
    signOffs: signOffs.map((each) => ({ ...each, waivers: each.waivers.map(upgradedWaiver) })),
  }
}
