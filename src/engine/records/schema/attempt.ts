// Not translated: the published schema is in English.
import { z } from 'zod'
import { OUTCOMES } from '../../../domain/model/evidence'
import type { Review } from '../../../domain/model/review'
import { RubricSchema } from '../../../domain/model/rubric-schema'
import { DOUBTS, ITEM_ANSWERS, RULING_FAULTS, type Ruling } from '../../../domain/model/ruling'
import type { Setup } from '../../../domain/model/setup'
import { CaseSnapshot } from './case'
import { Event } from './evidence'
import {
  agent,
  array,
  chosen,
  flag,
  hash,
  id,
  neighbours,
  object,
  path,
  phrases,
  result,
  Revision,
  text,
  texts,
  time,
  verdict,
} from './values'

const score = z.int().min(1).max(5)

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

export type AttemptRecord = z.infer<typeof AttemptRecord>
