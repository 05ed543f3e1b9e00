// The format of a review file. Each line stands alone and their order means nothing, so any merge that keeps both sides is right.
import { z } from 'zod'
import { AGENT_IDS } from '../../domain/model/agent'
import { OUTCOMES } from '../../domain/model/evidence'
import { EXPECTATION_KINDS } from '../../domain/model/expectation'
import { keyOf } from '../../domain/model/key'
import { LIMITS } from '../../domain/model/limits'
import { PIN_KINDS } from '../../domain/model/plan'
import { VERDICTS } from '../../domain/model/review'

export const FORMAT = 1
// Not translated: the file has the same bytes in every language.
export const OPENING = `# Skillwalk reviews, format ${FORMAT}. Do not edit. In a merge, keep both sides.`
export const FORMAT_IN_OPENING = /^# Skillwalk reviews, format (\d+)\./
export const CLOSING = '# end'

const { object, array } = z
const [text, flag, time] = [z.string(), z.boolean(), z.iso.datetime({ precision: 3 })]
const hash = text.regex(/^[\da-f]{64}$/)
const agent = z.enum(AGENT_IDS)
const decided = z.enum(['pass', 'fail'])
const result = z.enum(['pass', 'fail', 'not-measured'])
const revision = object({ id: hash, version: text.nullable(), triggering: hash, instructions: hash, files: hash })

/** What some of a run's attempts have in common. They name it by `key`, and `count` shows if one of them is lost. */
const RunLine = object({
  ...{ type: z.literal('run'), key: text, id: text, count: z.int().min(1), revision },
  ...{ model: text.nullable(), requested: z.int().min(1).max(LIMITS.samples).nullable(), isRouting: flag.optional() },
  target: object({
    ...{ agent, model: text.nullable(), effort: text.nullable(), kind: z.enum(['clean', 'mine']) },
    ...{ sendsDescriptions: flag, allowsCommands: flag, allowsUnconfined: flag },
    pins: array(object({ kind: z.enum(PIN_KINDS), name: text, hash: text, from: text.nullable() })),
  }),
})

/** What is null, false or empty is left out. */
const AttemptLine = object({
  ...{ type: z.literal('attempt'), case: text, verdict: decided.optional() },
  reviews: array(
    object({
      ...{ tester: text, verdict: z.enum(VERDICTS).nullable(), score: z.number().min(1).max(5).nullable(), note: text },
      ...{ testerId: text, since: time, reviewedAt: time, hasFailed: flag },
    }),
  ).optional(),
  ...{ outcome: z.enum(OUTCOMES), triggering: result.optional(), result: result.optional() },
  unmet: array(object({ kind: z.enum(EXPECTATION_KINDS), value: text, turn: z.int().optional() })).optional(),
  ...{ unticked: z.int().optional(), isUnmeasured: flag.optional(), scoreCounts: flag.optional() },
  judgedBy: object({ agent, model: text.nullable() }).optional(),
  ...{ rival: text.optional(), isNameOnly: flag.optional() },
  routes: z.enum(['trigger', 'no-trigger']).optional(),
  /** Its number, where its sampling stops at a case's verdict. The rates need it. */
  sample: z.int().min(1).optional(),
  ...{ caseKey: text, run: text, id: text, at: time },
})

const SignOffLine = object({
  ...{ type: z.literal('sign-off'), tester: text, note: text },
  waivers: array(object({ reason: text, id: text, covers: array(text) })),
  ...{ revision, cases: text, id: text, createdAt: time },
})

const ManualLine = object({
  ...{ type: z.literal('manual'), name: text, verdict: decided, tester: text, note: text },
  ...{ suite: text, steps: text, revision, testerId: text, id: text, createdAt: time },
})

const Line = z.discriminatedUnion('type', [RunLine, AttemptLine, SignOffLine, ManualLine])
export type Line = z.infer<typeof Line>
export type LineOf<Type extends Line['type']> = Extract<Line, { type: Type }>

/** The schema puts the keys in order, and drops whatever it does not name. The checksum shows damage, not forgery. */
export function writtenLine(line: Line): string {
  const own = Line.parse(line)
  return JSON.stringify({ ...own, sum: keyOf(own) })
}

/** Null unless it is as it was written. */
export function lineIn(data: unknown): Line | null {
  const line = Line.safeParse(data).data
  return line && (data as { sum?: unknown }).sum === keyOf(line) ? line : null
}
