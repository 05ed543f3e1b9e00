// A run, with its plan and its cases.
import { z } from 'zod'
import { LIMITS } from '../../../domain/model/limits'
import { PIN_KINDS, type Plan } from '../../../domain/model/plan'
import { AttemptRecord } from './attempt'
import { CaseSnapshot } from './case'
import {
  agent,
  array,
  chosen,
  flag,
  grant,
  id,
  neighbours,
  number,
  object,
  problem,
  Revision,
  text,
  texts,
  time,
} from './values'

export const pins = array(object({ kind: z.enum(PIN_KINDS), name: text, hash: text, from: text.nullable() }))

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

export const kind = z.enum(['walkthrough', 'sampling'])

export const RunRecord = object({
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
