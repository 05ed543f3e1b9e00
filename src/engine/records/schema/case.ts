// A case as its attempt saw it.
import { z } from 'zod'
import { EXPECTS, type Case } from '../../../domain/model/case'
import { ASPECTS, EXPECTATION_KINDS } from '../../../domain/model/expectation'
import { RubricSchema } from '../../../domain/model/rubric-schema'
import { SOURCE_ROLES } from '../../../domain/model/workspace'
import { WorkspaceSchema } from '../../../domain/model/workspace-schema'
import { array, flag, hash, number, object, path, phrases, text, texts } from './values'

const source = object({ file: text, line: number })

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

export const CaseSnapshot = object({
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
