import { z } from 'zod'
import { SCORE_LABELS, type Review } from './run'
import { sum } from './statistics'

const MOST_CRITERIA = 12
const words = z.string().trim().max(500)

export const Criterion = z.object({
  name: words.min(1),
  /** What it asks about. Empty for none. */
  about: words,
  /** What each score from 1 to 5 means. Empty where the author does not say. */
  anchors: z.array(words).length(SCORE_LABELS.length).readonly(),
})
export const Rubric = z.array(Criterion).max(MOST_CRITERIA).readonly()
export type Criterion = z.infer<typeof Criterion>
export type Rubric = z.infer<typeof Rubric>

/** A score for each criterion, with the rubric as it was then. */
export interface Scoring {
  readonly rubric: Rubric
  readonly scores: readonly number[]
}

export const OVERALL: Rubric = [{ name: 'Overall', about: '', anchors: SCORE_LABELS }]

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
  .refine((rubric) => Rubric.safeParse(rubric).success, RUBRIC_SHAPE)

export function writtenRubric(rubric: Rubric): object {
  const entries = rubric.map(({ name, about, anchors }) => {
    const levels = anchors.flatMap((anchor, index) => (anchor ? [[index + 1, anchor] as const] : []))
    return [name, { ...(about && { about }), ...Object.fromEntries(levels) }] as const
  })
  return Object.fromEntries(entries)
}

/** A case's own, or else its skill's, or else one overall score. */
export function rubricOf(...rubrics: (Rubric | undefined)[]): Rubric {
  return rubrics.find((rubric) => rubric?.length) ?? OVERALL
}

/** Scores are comparable only under the same names and anchors. */
export function rubricKey(rubric: Rubric): string {
  return JSON.stringify(rubric.map(({ name, about, anchors }) => [name, about, anchors]))
}

export function rubricLabel(rubric: Rubric): string {
  return rubric.map(({ name }) => name).join(', ')
}

export function meanScore(scores: readonly number[]): number {
  return sum(scores) / scores.length
}

export function scoreOf({ score, scoring, verdict }: Review): number | null {
  return verdict === 'blocked' ? null : scoring ? meanScore(scoring.scores) : score
}

/** The last scores on each rubric, by its key. A review with one score is on the overall rubric. */
export function scoringsIn(reviews: readonly Pick<Review, 'score' | 'scoring'>[]): Map<string, Scoring> {
  const scorings = new Map<string, Scoring>()
  for (const { score, scoring } of reviews) {
    if (scoring) scorings.set(rubricKey(scoring.rubric), scoring)
    else if (score === null) scorings.delete(rubricKey(OVERALL))
    else scorings.set(rubricKey(OVERALL), { rubric: OVERALL, scores: [score] })
  }
  return scorings
}
