import { z } from 'zod'
import { EXPECTS, POINTED_FIELDS, type Case } from '../model/case'
import { EXPECTATION_KINDS, type ExpectationKind } from '../model/expectation'
import { LIMITS } from '../model/limits'
import { RubricSchema } from '../model/rubric-schema'
import { WorkspaceSchema } from '../model/workspace-schema'
import { KINDS } from './expectations'
import type { ValueFault } from './expectations/detail'

const text = z.string().trim().max(LIMITS.promptCharacters)
const filled = text.min(1)
const list = z.array(filled).max(LIMITS.itemsOfOneCase).readonly().default([])

/** What an author writes of a case, in any format. */
export const CaseFields = z.object({
  prompt: filled,
  expect: z.enum(EXPECTS),
  title: text.default(''),
  expectedResult: text.default(''),
  note: text.default(''),
  tags: list,
  timeout: z.number().positive().max(LIMITS.longestTurnSeconds).nullable().default(null),
  project: text.default(''),
  fixtures: list,
  workspace: WorkspaceSchema.nullable().default(null),
  /** The case's own folder of mocks. */
  mocks: text.default(''),
  rubric: RubricSchema.default([]),
  followUps: list,
  answers: z
    .array(z.object({ question: text, answer: filled }))
    .max(LIMITS.itemsOfOneCase)
    .readonly()
    .default([]),
  user: z.object({ brief: filled, maxTurns: z.number() }).nullable().default(null),
  /** The ids of named checks. */
  checks: list,
  expectations: z
    .array(z.object({ kind: z.enum(EXPECTATION_KINDS), value: filled, turn: z.int().min(1).optional() }))
    .max(LIMITS.itemsOfOneCase)
    .readonly()
    .default([]),
})
export type CaseFields = z.output<typeof CaseFields>

/** What a file's keys are pointed at, or false if it holds no cases. */
export const PointedFields = z.union([z.literal(false), z.partialRecord(z.enum(POINTED_FIELDS), z.string().min(1))])

export const NO_FIELDS: CaseFields = { ...CaseFields.parse({ prompt: '-', expect: 'trigger' }), prompt: '' }

export function fieldsOf(each: Case): CaseFields {
  const { prompt, expect, title = '', expectedResult = '', note = '', tags = [], followUps = [], checks = [] } = each
  return {
    ...{ prompt, expect, title, expectedResult, note, tags, timeout: each.timeout ?? null },
    ...{
      project: each.fixtures?.find(({ isProject }) => isProject)?.path ?? '',
      mocks: each.mocks?.path ?? '',
      rubric: each.rubric ?? [],
      followUps,
      answers: each.answers ?? [],
      user: each.user ?? null,
      checks,
    },
    // One that could not be read is left in its file as it is.
    workspace: each.workspace && Object.keys(each.workspace.written).length > 0 ? each.workspace.written : null,
    fixtures: each.fixtures?.flatMap(({ path, isProject }) => (isProject ? [] : [path])) ?? [],
    expectations: each.expectations.flatMap(({ kind, value, check, turn }) =>
      check ? [] : [{ kind, value, ...(turn && { turn }) }],
    ),
  }
}

/** The fields in which two cases differ. A file keeps expectations by kind, so their order counts only within one. */
export function differingFields(a: CaseFields, b: CaseFields): (keyof CaseFields)[] {
  const rank = ({ kind, turn = 0 }: CaseFields['expectations'][number]): number =>
    turn * EXPECTATION_KINDS.length + EXPECTATION_KINDS.indexOf(kind)
  const written = (fields: CaseFields, key: keyof CaseFields): string =>
    JSON.stringify(
      key === 'expectations'
        ? fields.expectations.toSorted((x, y) => rank(x) - rank(y)).map(({ kind, value, turn }) => [kind, value, turn])
        : fields[key],
    )
  return (Object.keys(NO_FIELDS) as (keyof CaseFields)[]).filter((key) => written(a, key) !== written(b, key))
}

export interface ExpectationFault {
  readonly kind: ExpectationKind
  readonly fault: ValueFault
}

/** Why these expectations could not be saved, if so. */
export function faultIn({ expectations, expect }: CaseFields): ExpectationFault | null {
  for (const [index, { kind, value, turn }] of expectations.entries()) {
    const { isSingle } = KINDS[kind]
    const isSecond = isSingle && expectations.findIndex((each) => each.kind === kind && each.turn === turn) < index
    const needsNoTrigger = kind === 'skill_triggered' && expect !== 'no-trigger'
    const fault: ValueFault | null | undefined = isSecond
      ? { code: 'repeated' }
      : needsNoTrigger
        ? { code: 'needs-no-trigger' }
        : KINDS[kind].fault?.(value)
    if (fault) return { kind, fault }
  }
  return null
}

/** What `max_turns` must be, if it is not. The simulated user needs a turn after the case's own `turns`. */
export function maxTurnsFault(maxTurns: number, turns: number): { least: number; limit: number } | null {
  const [least, limit] = [turns + 1, LIMITS.turnsWithUser]
  return Number.isInteger(maxTurns) && maxTurns >= least && maxTurns <= limit ? null : { least, limit }
}
