import { z } from 'zod'
import { SCORE_LABELS, type Criterion } from './rubric'

const MOST_CRITERIA = 12
const words = z.string().trim().max(500)
const anchors = z.array(words).length(SCORE_LABELS.length).readonly()

export const RubricSchema = z
  .array(z.object({ name: words.min(1), about: words, anchors }))
  .max(MOST_CRITERIA)
  .readonly()

const LEVELS = ['1', '2', '3', '4', '5'] as const
const Anchors = z.partialRecord(z.enum([...LEVELS, 'about']), words)

export const RUBRIC_SHAPE = `List up to ${MOST_CRITERIA} criteria, or give each a sentence or anchors such as \`1: No order\` and \`5: Flows\``

/** As an author writes one: a list of names, or a map from each name to a sentence or to its anchors. */
export const WrittenRubric = z
  .union([z.array(words), z.record(words, z.union([z.null(), words, Anchors]))], RUBRIC_SHAPE)
  .transform((written): Criterion[] => {
    const entries = Array.isArray(written) ? written.map((name) => [name, null] as const) : Object.entries(written)
    return entries.map(([name, value]) => {
      const given: z.infer<typeof Anchors> = typeof value === 'string' ? { about: value } : (value ?? {})
      return { name, about: given.about ?? '', anchors: LEVELS.map((level) => given[level] ?? '') }
    })
  })
  .refine((rubric) => RubricSchema.safeParse(rubric).success, RUBRIC_SHAPE)
