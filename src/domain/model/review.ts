import { OVERALL, type Rubric, type Scoring } from './rubric'

export const VERDICTS = ['pass', 'fail', 'blocked'] as const

export type Verdict = (typeof VERDICTS)[number]

/** The tester's decision on each checklist item of the attempt's case, in order. Null leaves one undecided. */
export type Ticks = readonly (boolean | null)[]

export interface Review {
  readonly id: string
  readonly verdict: Verdict
  readonly score: number | null
  readonly note: string
  readonly ticks: Ticks
  /** Set when it was scored on a rubric. `score` is then the mean, rounded. */
  readonly scoring: Scoring | null
  /** What the evidence suggested when the tester decided. */
  readonly suggested: Verdict | null
  /** The tester chose the verdict. Otherwise it follows the suggestion. */
  readonly isChosen: boolean
  /** Stays the same when the tester's name changes. */
  readonly testerId: string
  readonly tester: string
  readonly createdAt: string
}

/** A review that is not saved yet. */
export interface Draft {
  readonly verdict: Verdict | null
  readonly score: number | null
  readonly note: string
  readonly ticks: Ticks
  /** From the gallery: scores on a rubric, some still missing. */
  readonly begun?: { readonly rubric: Rubric; readonly scores: readonly (number | null)[] } | undefined
  /** For the manual agent: what was pasted before an outcome was stated. */
  readonly reply?: string | undefined
}

export const NO_DRAFT: Draft = { verdict: null, score: null, note: '', ticks: [] }

export function disagrees({ verdict, suggested }: Review): boolean {
  return suggested !== null && suggested !== verdict
}

export function lastOfEachTester(reviews: readonly Review[]): Review[] {
  return [...new Map(reviews.map((review) => [review.testerId, review])).values()]
}

/** Null for a score or a tick that suggested no verdict, which is stored as Blocked. */
export function verdictGiven({ verdict, suggested, isChosen }: Review): Verdict | null {
  return verdict === 'blocked' && suggested === null && !isChosen ? null : verdict
}

/** A review with one score is on the overall rubric. */
export function scoringOf({ score, scoring }: Pick<Review, 'score' | 'scoring'>): Scoring | null {
  return scoring ?? (score === null ? null : { rubric: OVERALL, scores: [score] })
}
