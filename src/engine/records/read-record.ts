import { basename } from 'node:path'
import { z } from 'zod'
import { LIMITS } from '../../domain/model/limits'
import { messageOf, Refusal } from '../../domain/model/problem'
import type { RunCase } from '../../domain/model/run'
import { hashOf } from '../files/hash'
import { readBytes, readText } from '../files/text'
import type { Bundle } from './bundle'
import { RecordFile } from './schema'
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

function bundleOf({ run, skill, cases, blobs, revisions, preferences, signOffs }: RecordFile): Bundle {
  const entries = cases.map(({ attempts, progress, removed, cells, status, review, ...snapshot }): RunCase => ({
    case: snapshot,
    progress,
    attempts: attempts.map((attempt) => ({ ...attempt, draft: null })),
  }))
  return {
    ...{ revisions, preferences, signOffs },
    run: {
      ...run,
      skillName: skill.name,
      revision: skill.revision,
      isImported: true,
      currentCaseId: null,
      cases: entries,
    },
    kept: Object.fromEntries(
      cases.flatMap(({ attempts }) => attempts.map((attempt) => [attempt.id, { ...attempt, output: () => attempt }])),
    ),
    blobs: new Map(Object.entries(blobs).map(([hash, content]) => [hash, Buffer.from(content, 'base64')])),
  }
}

function faultIn({ run, blobs, revisions, signOffs }: Bundle): string | false {
  const attempts = run.cases.flatMap((entry) => entry.attempts)
  const isAhead = [run, ...attempts].some(({ startedAt }) => Date.parse(startedAt) > Date.now() + CLOCK_SLACK_MS)
  if (isAhead) return 'it is dated in the future. Check the clocks of both machines'
  if ([...blobs].some(([hash, content]) => hashOf(content) !== hash)) return 'a file in it does not match its hash'
  const held = new Set(revisions.map(({ revision }) => revision.id))
  if ([run, ...attempts, ...signOffs].some(({ revision }) => !held.has(revision.id)))
    return 'it names a revision that it does not hold'
  if (new Set(attempts.map(({ id }) => id)).size < attempts.length) return 'two attempts have one id'
  if (run.cases.some((entry) => entry.attempts.some((each) => each.case.id !== entry.case.id)))
    return 'an attempt stands under another case'
  return (run.kind === 'sampling') !== (run.plan.sampling !== null) && 'its plan is not of its kind'
}

export function readRecord(source: RecordSource): Bundle {
  const bundle = bundleOf(parse(source))
  const fault = faultIn(bundle)
  if (fault) throw new Refusal(`${basename(source.name)} is not valid: ${fault}.`, AGAIN)
  return bundle
}
