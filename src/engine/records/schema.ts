// Not translated: the published schema is in English.
import { z } from 'zod'
import type { Deletion } from '../../domain/gate/sign-off'
import { AGENT_IDS } from '../../domain/model/agent'
import { EXPECTS, type Case } from '../../domain/model/case'
import {
  FAILURE_CAUSES,
  LACKS,
  OUTCOMES,
  SETUP_FAULTS,
  type EvidenceEvent,
  type Observation,
} from '../../domain/model/evidence'
import { ASPECTS, EXPECTATION_KINDS } from '../../domain/model/expectation'
import { GRANT_KINDS } from '../../domain/model/grant'
import { LIMITS } from '../../domain/model/limits'
import { MOCK_ANSWERS } from '../../domain/model/mocks'
import { PIN_KINDS, type Plan } from '../../domain/model/plan'
import { VERDICTS, type Review } from '../../domain/model/review'
import { RubricSchema } from '../../domain/model/rubric-schema'
import { DOUBTS, ITEM_ANSWERS, RULING_FAULTS, type Ruling } from '../../domain/model/ruling'
import type { Setup } from '../../domain/model/setup'
import { SEVERITIES } from '../../domain/model/skill'
import { SOURCE_ROLES } from '../../domain/model/workspace'
import { WorkspaceSchema } from '../../domain/model/workspace-schema'
import type { StoredScripts } from '../store/script-results'
import { RECORD_FORMAT, RECORD_VERSION, SEVERAL_MODELS_VERSION } from './version'

const { looseObject: object, array } = z
const [text, flag, number, id, time] = [z.string(), z.boolean(), z.number(), z.uuid(), z.iso.datetime({ precision: 3 })]
const [texts, agent, verdict] = [array(text), z.enum(AGENT_IDS), z.enum(VERDICTS)]
const hash = text.regex(/^[\da-f]{64}$/)
/** The message of zod's issue, by which the reader knows it. */
export const PATH_OUTSIDE = 'path-outside'
/** An attempt's files can be unpacked under these. */
const path = text.regex(/^(?![/\\]|[A-Za-z]:[/\\])(?![^]*(?:^|[/\\])\.\.(?:[/\\]|$))/, PATH_OUTSIDE)
const score = z.int().min(1).max(5)
const result = z.enum(['pass', 'fail', 'not-measured'])
const phrases = z
  .record(text, z.unknown())
  .describe('For a text field beside it, the `code` and `values` from which Skillwalk says that text in any language')
  .meta({ id: 'phrases' })
  .optional()
const message = { code: text.optional(), message: text, phrases }
const problem = { ...message, remedy: text }
const neighbours = array(object({ name: text, revisionId: hash, isLibrary: z.literal(true).optional() }))
const grant = { kind: z.enum(GRANT_KINDS), value: text }
const source = object({ file: text, line: number })

const Revision = object({ id: hash, version: text.nullable(), triggering: hash, instructions: hash, files: hash }).meta(
  { id: 'revision' },
)

const WorkspaceRecord = object({
  written: WorkspaceSchema,
  sources: array(
    object({
      ...{ role: z.enum(SOURCE_ROLES), path: text },
      files: array(object({ name: text, from: text, hash, lfHash: hash.optional() })),
    }),
  ),
  ...{ pluginName: text.optional(), fault: text.optional(), phrases },
}).meta({ id: 'workspace' })

const CaseSnapshot = object({
  ...{ id: text, prompt: text, expect: z.enum(EXPECTS), golden: flag, source: source.nullable() },
  expectations: array(
    object({
      kind: z.enum(EXPECTATION_KINDS),
      value: text,
      ...object({ content: text, turn: z.int().min(1), check: text, group: z.enum(ASPECTS) }).partial().shape,
      checker: array(object({ from: text, hash })).optional(),
    }),
  ),
  ...object({
    ...{
      title: text,
      expectedResult: text,
      checks: texts,
      note: text,
      rubric: RubricSchema,
      followUps: texts,
      answers: array(object({ question: text, answer: text })),
      user: object({ brief: text, maxTurns: z.int().min(1) }),
      unprepared: texts,
      timeout: number,
      tags: texts,
      key: text,
    },
    also: array(source),
    workspace: WorkspaceRecord,
    mocks: object({
      files: array(object({ name: text, from: text, hash, lfHash: hash.optional() })),
      ...{ path: text.optional(), names: texts, fault: text.optional(), phrases },
    }),
    fixtures: array(
      object({
        path: text,
        files: array(object({ name: path, from: text, hash, lfHash: hash.optional() })),
        fault: text.optional(),
        phrases,
      }),
    ),
  }).partial().shape,
}) satisfies z.ZodType<Case>

type EventShape<Type extends string> = { type: z.ZodLiteral<Type>; turn: z.ZodInt; at: z.ZodNumber }

function event<Type extends Observation['type'], Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<EventShape<Type> & Shape, z.core.$loose> {
  return object({ type: z.literal(type), turn: z.int().min(1), at: number, ...shape })
}

const failure = object({
  cause: z.enum(FAILURE_CAUSES),
  fault: z.enum(SETUP_FAULTS).optional(),
  isCutOff: flag.optional(),
  ...problem,
}).nullable()

const Event = z.discriminatedUnion('type', [
  event('prompt', { text }),
  event('skills-listed', {
    skills: texts,
    includesStaged: flag,
    told: object({ text, hasDescription: flag }).optional(),
  }),
  event('servers-hidden', { servers: texts }),
  event('skill-loaded', { skill: text, copy: z.enum(['staged', 'other-copy', 'other-skill']), inferred: flag }),
  event('skill-glimpsed', {}),
  event('skill-denied', { skill: text, staged: flag, reason: text, phrases }),
  event('tool-call', {
    id: text,
    tool: text,
    summary: text,
    command: text.optional(),
    isSkillRequest: flag.optional(),
  }),
  event('tool-result', {
    id: text,
    status: z.enum(['ok', 'error', 'denied']),
    exitCode: number.optional(),
    output: text,
    lack: object({ kind: z.enum(LACKS), name: text }).optional(),
  }),
  event('mock-called', {
    ...{ name: text, input: text, answer: z.enum(MOCK_ANSWERS), selectedBy: array(z.int().min(0)) },
    ...{ fixture: text.optional(), takes: text.optional() },
  }),
  event('permission-asked', { tool: text, grant: object(grant).optional() }),
  event('api-retried', {}),
  event('permission-answered', { isLate: z.literal(true).optional() }),
  event('left-workspace', { folder: z.enum(['source', 'data']) }),
  event('reply', { text }),
  event('usage', { inputTokens: number, outputTokens: number }),
  event('cost', { usd: number, isGuessed: z.literal(true).optional() }),
  event('tested', { kind: text, value: text, ofTurn: z.int().min(1).optional(), result, detail: text, phrases }),
  event('stated', { outcome: z.enum(OUTCOMES) }),
  event('question-asked', {
    id: text,
    questions: array(object({ text, header: text, options: texts, isMultiple: flag.optional() })),
  }),
  event('question-answered', { id: text, answers: texts }),
  event('user-decided', { text, isLast: flag, usd: number.nullable(), failure }),
  event('turn-ended', { failure }),
]) satisfies z.ZodType<EvidenceEvent>

const ReviewRecord = object({
  ...{ id, verdict, score: score.nullable(), note: text, ticks: array(flag.nullable()), tester: text, createdAt: time },
  scoring: object({ rubric: RubricSchema, scores: array(score).min(1) }).nullable(),
  suggested: verdict.nullable(),
  // The first release wrote neither.
  ...{ testerId: text.optional(), isChosen: flag.optional() },
}) satisfies z.ZodType<Omit<Review, 'testerId' | 'isChosen'>>

const count = z.int().min(0)

const RulingRecord = object({
  ...{ id, createdAt: time, agent, model: text.nullable(), askedModel: text.nullable() },
  items: array(object({ answer: z.enum(ITEM_ANSWERS), quote: text, reason: text, doubt: z.enum(DOUBTS).nullable() })),
  ...{ fault: z.enum(RULING_FAULTS).nullable(), hasPassedControls: flag, isHeld: flag },
  elsewhere: object({ bothMet: count, bothNotMet: count, falsePasses: count, falseFails: count, cannotTell: count }),
}).describe(
  'A model’s answers on the checklist, in its order. They are never a tester’s ticks',
) satisfies z.ZodType<Ruling>

const flags = { kind: z.enum(['clean', 'mine']), sendsDescriptions: flag, allowsCommands: flag, allowsUnconfined: flag }
const chosen = { ...flags, rule: text }

export const AttemptRecord = object({
  ...{
    id,
    case: CaseSnapshot,
    revision: Revision,
    agent,
    agentVersion: text.nullable(),
    model: text.nullable(),
    askedModel: text.optional().describe('The model of its column in the plan. `model` is what the agent reported'),
    effort: text.nullable(),
  },
  setup: (
    object({
      ...chosen,
      neighbours,
      mcpServers: texts,
      userSkills: texts,
      usesCopies: flag,
      notHidden: texts,
    }) satisfies z.ZodType<Setup>
  ).nullable(),
  purpose: z.enum(['test', 'baseline', 'candidate', 'routing', 'explicit']),
  mode: z.enum(['live', 'headless', 'manual']),
  ...{
    sample: z.int().min(1).nullable(),
    startedAt: time,
    endedAt: time.nullable(),
    reviews: array(ReviewRecord),
    rulings: array(RulingRecord).optional(),
    evidence: array(Event),
  },
  ...{ outcome: z.enum(OUTCOMES), result: result.nullable(), stale: flag, reason: text.nullable(), reply: text },
  files: array(
    object({
      ...{ path, bytes: z.int(), hash: hash.nullable(), seed: hash.nullable() },
      kind: z.enum(['created', 'changed', 'deleted', 'link', 'packages', 'more', 'screenshot']),
    }),
  ),
  recording: array(object({ cols: z.int().min(1).max(1000), rows: z.int().min(1).max(1000), data: text })),
  transcript: text,
  modelScorings: array(
    object({
      id,
      createdAt: time,
      scoring: object({
        agent,
        model: text.nullable(),
        rubric: RubricSchema,
        scores: array(score).nullable(),
        reason: text,
        phrases,
      }),
    }),
  ),
})

const pins = array(object({ kind: z.enum(PIN_KINDS), name: text, hash: text, from: text.nullable() }))

const PlanRecord = object({
  pins: pins.optional(),
  agents: array(
    object({
      agent,
      model: text.nullable(),
      effort: text.nullable(),
      custom: object({ command: texts, skillsFolder: text }).optional(),
    }),
  )
    .min(1)
    .max(LIMITS.columns),
  setup: object({ ...chosen, neighbours: texts, mcpFile: text.nullable(), ruleFile: text.nullish() }),
  ...{
    neighbours,
    requiredServers: texts,
    mocked: object({ inAll: texts, inSome: texts, hasCommands: flag }).optional(),
    skillKind: z.enum(['capability', 'preference']).nullable(),
    runsAhead: flag,
  },
  leavesOut: texts.optional(),
  stopping: object({
    except: texts,
    earlier: array(object({ caseId: text, target: text, passed: z.int().min(0), failed: z.int().min(0) })),
  }).optional(),
  remembered: array(object({ ...grant, tester: text, createdAt: time, withdrawnAt: time.nullable() })).optional(),
  judge: object({ agent, model: text.nullable(), effort: text.nullable(), isBlind: flag }).optional(),
  sampling: object({
    ...{
      samples: z.int().min(1).max(LIMITS.samples),
      concurrency: number,
      baseline: flag,
      explicit: flag,
      wholeTurns: flag,
    },
    ...{
      timeout: number.nullable(),
      maxAttempts: number.nullable(),
      maxCost: number.nullable(),
      candidate: text.optional(),
      routing: z.literal(true).optional(),
      allSamples: flag.optional(),
    },
  }).nullable(),
}) satisfies z.ZodType<Omit<Plan, 'pins'>>

const kind = z.enum(['walkthrough', 'sampling'])

const RunRecord = object({
  run: object({
    ...{ id, kind, agent, label: text.nullable(), startedAt: time, finishedAt: time.nullable() },
    ...{
      plan: PlanRecord,
      halts: array(object({ agent: agent.nullable(), model: text.nullish(), problem: object(problem) })),
    },
  }),
  skill: object({ name: text.min(1), revision: Revision }),
  cases: array(
    CaseSnapshot.extend({
      progress: z.enum(['pending', 'skipped', 'done', 'removed']),
      attempts: array(AttemptRecord),
    }),
  ),
})

const TargetRecord = object({ ...flags, key: text, agent, model: text.nullable(), effort: text.nullable(), pins })

const DeletionRecord = object({
  ...{ id, reason: text, tester: text, createdAt: time },
  run: object({ id, kind, startedAt: time, agents: array(agent), revision: Revision, attempts: z.int() }),
  failures: array(
    object({
      runId: id,
      prompt: text,
      target: TargetRecord,
      failed: z.int(),
      wasCurrent: flag,
      caseKey: text,
      revision: Revision,
    }),
  ),
}) satisfies z.ZodType<Deletion>

const ScriptsRecord = object({
  key: hash,
  abroadKey: hash.optional().describe('What `key` is to Windows for a result from elsewhere, and the reverse'),
  createdAt: time,
  report: object({
    ...{ state: z.literal('done'), step: text, phrases, probes: z.int(), problems: array(object(problem)) },
    results: array(
      object({
        suite: text,
        name: text,
        status: z.enum(['passed', 'failed', 'not-measured', 'skipped', 'manual']),
        output: text,
        phrases,
      }),
    ),
    findings: array(
      object({ ...problem, rule: text, severity: z.enum(SEVERITIES), file: text, line: number, excerpt: text }),
    ),
  }),
}) satisfies z.ZodType<StoredScripts>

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

export type AttemptRecord = z.infer<typeof AttemptRecord>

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
