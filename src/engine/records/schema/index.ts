// Not translated: the published schema is in English.
import { z } from 'zod'
import { RECORD_FORMAT, RECORD_VERSION, SEVERAL_MODELS_VERSION } from '../version'
import { DeletionRecord, ScriptsRecord } from './release'
import { RunRecord } from './run'
import { array, flag, hash, id, message, object, path, Revision, text, texts, time } from './values'

/** The JSON record. resources/schemas/record.schema.json is made from this. */
export const RecordFile = object({
  format: z.literal(RECORD_FORMAT),
  version: z.literal([RECORD_VERSION, SEVERAL_MODELS_VERSION]).describe('2 if a run has several models of one agent'),
  ...RunRecord.shape,
  run: RunRecord.shape.run.nullable().describe('The latest run. Null in a release record whose runs were all deleted'),
  otherRuns: array(RunRecord).optional(),
  release: object({ ready: flag, deletions: array(DeletionRecord), scripts: array(ScriptsRecord) }).optional(),
  signOffs: array(
    object({
      ...{ id, revision: Revision, tester: text, note: text, createdAt: time },
      waivers: array(object({ id: text, ...message, reason: text, covers: texts.optional() })),
    }),
  ),
  manualResults: array(
    object({
      ...{ id, suite: text, name: text, steps: text, revision: Revision, verdict: z.enum(['pass', 'fail']) },
      ...{ note: text, tester: text, testerId: text, createdAt: time },
    }),
  ).optional(),
  preferences: array(object({ id, left: id, right: id, winner: id.nullable(), tester: text, createdAt: time })),
  revisions: array(object({ revision: Revision, files: array(object({ path, executable: flag, hash })) })),
  blobs: z.record(hash, text).describe('File contents in base64, by their SHA-256'),
  checksum: hash.describe('The SHA-256 of the rest of the record, in this order, as JSON with no white space'),
}).meta({ title: 'Skillwalk record' })

const RunOutline = RunRecord.extend({
  cases: array(RunRecord.shape.cases.element.extend({ attempts: array(z.unknown()) })),
})
export type RunOutline = z.infer<typeof RunOutline>

/** The record without its attempts, which are checked one at a time. */
export const RecordOutline = RecordFile.extend({
  cases: RunOutline.shape.cases,
  otherRuns: array(RunOutline).optional(),
})
export type RecordOutline = z.infer<typeof RecordOutline>
