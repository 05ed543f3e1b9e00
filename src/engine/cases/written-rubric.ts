import { z } from 'zod'
import type { Criterion } from '../../domain/model/rubric'
import { MOST_CRITERIA, RubricSchema, RubricText } from '../../domain/model/rubric-schema'
import { phrase } from '../../messages/phrase'
import { asIssue } from '../files/schema-issue'

const LEVELS = ['1', '2', '3', '4', '5'] as const
const Anchors = z.partialRecord(z.enum([...LEVELS, 'about']), RubricText)

export const RUBRIC_SHAPE = phrase('case-file.rubric-shape', { limit: MOST_CRITERIA })

/** As an author writes one: a list of names, or a map from each name to a sentence or to its anchors. */
export const WrittenRubric = z
  .union([z.array(RubricText), z.record(RubricText, z.union([z.null(), RubricText, Anchors]))], asIssue(RUBRIC_SHAPE))
  .transform((written): Criterion[] => {
    const entries = Array.isArray(written) ? written.map((name) => [name, null] as const) : Object.entries(written)
    return entries.map(([name, value]) => {
      const given: z.infer<typeof Anchors> = typeof value === 'string' ? { about: value } : (value ?? {})
      return { name, about: given.about ?? '', anchors: LEVELS.map((level) => given[level] ?? '') }
    })
  })
  .refine((rubric) => RubricSchema.safeParse(rubric).success, asIssue(RUBRIC_SHAPE))
