import { sum } from './statistics'

export interface Criterion {
  readonly name: string
  /** What it asks about. Empty for none. */
  readonly about: string
  /** What each score from 1 to 5 means. Empty where the author does not say. */
  readonly anchors: readonly string[]
}

export type Rubric = readonly Criterion[]

/** A score for each criterion, with the rubric as it was then. */
export interface Scoring {
  readonly rubric: Rubric
  readonly scores: readonly number[]
}

export const SCORE_LABELS = ['Unusable', 'Poor', 'Usable', 'Good', 'Excellent'] as const

export const OVERALL: Rubric = [{ name: 'Overall', about: '', anchors: SCORE_LABELS }]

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
