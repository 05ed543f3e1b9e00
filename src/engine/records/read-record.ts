import { basename } from 'node:path'
import { z } from 'zod'
import type { Case } from '../../domain/model/case'
import { LIMITS } from '../../domain/model/limits'
import { messageOf, Refusal } from '../../domain/model/problem'
import { attemptsOf, type Run } from '../../domain/model/run'
import { hashOf } from '../files/hash'
import { readBytes, readText } from '../files/text'
import type { Bundle } from '../store/bundle'
import { pinsOfFormat1, upgradedCase, upgradedReviews, upgradedWaiver } from '../store/migrations/upgrades'
import { RecordFile, type RunRecord } from './schema'
import { RECORD_FORMAT, RECORD_VERSION } from './version'

/** A record's path, or from a browser its name and text. */
export interface RecordSource {
  readonly name: string
  readonly text?: string | undefined
}

const Head = z.looseObject({ format: z.literal(RECORD_FORMAT), version: z.int() })
const AGAIN = 'Nothing was imported. Export it again as JSON, and copy it unchanged.'
/** Clocks differ, but a run from far ahead would stand as the latest for good. */
const CLOCK_SLACK_MS = 24 * 60 * 60 * 1000

function parse({ name, text }: RecordSource): RecordFile {
  const refusal = (fault: string, remedy = AGAIN): Refusal => new Refusal(`${basename(name)} ${fault}.`, remedy)
  const whole = text ?? readText(name, readBytes(name, LIMITS.recordBytes))
  let json: unknown
  try {
    json = JSON.parse(whole)
  } catch (error) {
    throw refusal(
      whole.slice(0, 200).includes(RECORD_FORMAT)
        ? `is cut short or damaged: ${messageOf(error)}`
        : 'is not a JSON record',
    )
  }
  const head = Head.safeParse(json).data
  if (!head) throw refusal('is JSON, but not a Skillwalk record')
  if (head.version > RECORD_VERSION)
    throw refusal(
      `is from a newer Skillwalk (record version ${head.version})`,
      'Nothing was imported. Update Skillwalk.',
    )
  const { checksum, ...rest } = json as RecordFile
  if (checksum !== hashOf(JSON.stringify(rest))) throw refusal('has been altered: its checksum does not match')
  const [issue] = RecordFile.safeParse(json).error?.issues ?? []
  if (issue) throw refusal(`is not valid at ${issue.path.join('.')}: ${issue.message}`)
  // As it was written, and not as zod copies it, so that a second export is the same text.
  return json as RecordFile
}

function runOf({ run, skill, cases }: RunRecord, { revisions, version }: RecordFile): Run {
  const current = (snapshot: Case): Case => (version === 1 ? upgradedCase(snapshot) : snapshot)
  const triggeringOf = (id: string): string | undefined =>
    revisions.find(({ revision }) => revision.id === id)?.revision.triggering
  return {
    ...{ ...run, skillName: skill.name, revision: skill.revision, isImported: true, currentCaseId: null },
    plan: { ...run.plan, pins: run.plan.pins ?? pinsOfFormat1(run.plan, null, triggeringOf) },
    cases: cases.map(({ attempts, progress, removed, cells, status, review, ...snapshot }) => ({
      ...{ case: current(snapshot), progress },
      attempts: attempts.map((attempt) => ({
        ...attempt,
        case: current(attempt.case),
        draft: null,
        reviews: upgradedReviews(attempt.reviews),
      })),
    })),
  }
}

function bundleOf(file: RecordFile): Bundle {
  const { run, skill, otherRuns = [], release, blobs, revisions, preferences, signOffs } = file
  const runs = [...(run ? [{ ...file, run }] : []), ...otherRuns]
  const attempts = runs.flatMap(({ cases }) => cases).flatMap((entry) => entry.attempts)
  return {
    ...{
      skillName: skill.name,
      revisions,
      preferences,
      deletions: release?.deletions ?? [],
      scripts: release?.scripts ?? [],
    },
    runs: runs.map((each) => runOf(each, file)),
    signOffs: signOffs.map((each) => ({ ...each, waivers: each.waivers.map(upgradedWaiver) })),
    kept: Object.fromEntries(attempts.map((attempt) => [attempt.id, { ...attempt, output: () => attempt }])),
    blobs: new Map(Object.entries(blobs).map(([hash, content]) => [hash, Buffer.from(content, 'base64')])),
  }
}

function faultIn({ runs, blobs, revisions, signOffs, scripts }: Bundle): string | false {
  const attempts = runs.flatMap(attemptsOf)
  const times = [
    ...[...runs, ...attempts].map(({ startedAt }) => startedAt),
    ...[...signOffs, ...scripts].map(({ createdAt }) => createdAt),
  ]
  const isAhead = times.some((time) => Date.parse(time) > Date.now() + CLOCK_SLACK_MS)
  if (isAhead) return 'it is dated in the future. Check the clocks of both machines'
  if ([...blobs].some(([hash, content]) => hashOf(content) !== hash)) return 'a file in it does not match its hash'
  const held = new Set(revisions.map(({ revision }) => revision.id))
  if ([...runs, ...attempts, ...signOffs].some(({ revision }) => !held.has(revision.id)))
    return 'it names a revision that it does not hold'
  if (new Set(attempts.map(({ id }) => id)).size < attempts.length) return 'two attempts have one id'
  if (runs.flatMap(({ cases }) => cases).some((entry) => entry.attempts.some((each) => each.case.id !== entry.case.id)))
    return 'an attempt stands under another case'
  return (
    runs.some(({ kind, plan }) => (kind === 'sampling') !== (plan.sampling !== null)) && 'its plan is not of its kind'
  )
}

export function readRecord(source: RecordSource): Bundle {
  const bundle = bundleOf(parse(source))
  const fault = faultIn(bundle)
  if (fault) throw new Refusal(`${basename(source.name)} is not valid: ${fault}.`, AGAIN)
  return bundle
}
