import type { Outline } from '../judge/outline'
import { groupBy } from '../model/group'
import { scoreOf } from '../model/opinion'
import type { Wording } from '../model/phrase'
import { scoringOf } from '../model/review'
import { OVERALL, rubricKey, type Rubric, type Scoring } from '../model/rubric'
import type { Attempt } from '../model/run'
import { meanOf, rateOf, spreadOf, type Mean, type Rate } from '../model/statistics'
import type { Digest } from './digest'
import { byCase, caseScore, scoresIn } from './figures'

/** What made a sample. Samples of one origin are looked at together. */
export type Origin = Pick<Digest, 'revision' | 'target' | 'purpose'>

export interface ModelScoring extends Pick<Attempt, 'agent' | 'model'> {
  readonly rubric: Rubric
  /** Null when it was not judged. `reason` then says why. */
  readonly scores: readonly number[] | null
  readonly reason: Wording
}

/** An attempt whose turns ran to their end, so that there is something to look at. */
export interface Exhibit
  extends Origin, Pick<Digest, 'id' | 'runId' | 'caseId' | 'caseKey' | 'outcome' | 'unmet' | 'score' | 'scoreCounts'> {
  readonly runStartedAt: string
  /** As in its run's record: a sampling numbers its samples, and a walkthrough the attempts at a case. */
  readonly number: number
  readonly isSample: boolean
  readonly prompt: string
  readonly outline: Outline
  /** The latest scores of this tester and of each other tester, on any rubric. */
  readonly scoring: Scoring | null
  readonly otherScorings: readonly Scoring[]
  /** Scores on some criteria, which become a review once all have one. */
  readonly begun: { readonly rubric: Rubric; readonly scores: readonly (number | null)[] } | null
  /** Only those on a rubric that the tester has scored it on. */
  readonly modelScorings: readonly ModelScoring[]
  /** The keys of the rubrics that a model has scored it on, seen or not. */
  readonly judgedOn: readonly string[]
}

/** One blind choice. `winner` is null for a tie. */
export interface Preference {
  readonly left: string
  readonly right: string
  readonly winner: string | null
}

export interface Gallery {
  /** In the order of their arrival. */
  readonly exhibits: readonly Exhibit[]
  readonly preferences: readonly Preference[]
  /** Older attempts that are past the limit. */
  readonly omitted: number
}

export function originKey({ revision, target, purpose }: Origin): string {
  // A baseline has no skill, so it is the same for every revision.
  return `${purpose} ${target.key} ${purpose === 'baseline' ? '' : revision.id}`
}

/** Newest first, but baselines last: the skill is what is scored, and what wins or loses. */
export function byOrigin<Each extends Origin>(oldestFirst: readonly Each[]): Map<string, Each[]> {
  const isBaseline = ({ purpose }: Origin): number => Number(purpose === 'baseline')
  return groupBy(
    oldestFirst.toReversed().sort((a, b) => isBaseline(a) - isBaseline(b)),
    originKey,
  )
}

/** Run by run, and by number within each. */
export function inOrder(exhibits: readonly Exhibit[]): Exhibit[] {
  const runOf = ({ runStartedAt, runId }: Exhibit): string => runStartedAt + runId
  return exhibits.toSorted((a, b) => (runOf(a) === runOf(b) ? a.number - b.number : runOf(a) < runOf(b) ? -1 : 1))
}

export function onRubric<Each extends { readonly rubric: Rubric }>(
  all: readonly Each[],
  rubric: Rubric,
): Each | undefined {
  return all.find((each) => rubricKey(each.rubric) === rubricKey(rubric))
}

function scoringsOf({ scoring, otherScorings }: Exhibit): readonly Scoring[] {
  return scoring ? [scoring, ...otherScorings] : otherScorings
}

/** As it will be once the tester's scores are saved. */
export function withScoring(exhibit: Exhibit, scoring: Scoring): Exhibit {
  const score = scoreOf([scoring, ...exhibit.otherScorings].map((each) => ({ scoring: each })))
  return { ...exhibit, scoring, score }
}

/** How a score was given, where that was not on the rubric of today. It counts all the same. */
export type Basis = 'overall' | 'earlier-wording'

export function basisOf(given: Rubric, rubric: Rubric): Basis | null {
  if (rubricKey(given) === rubricKey(rubric)) return null
  return rubricKey(given) === rubricKey(OVERALL) ? 'overall' : 'earlier-wording'
}

export function basesOf(exhibit: Exhibit, rubric: Rubric): Basis[] {
  return [...new Set(scoringsOf(exhibit).flatMap((each) => basisOf(each.rubric, rubric) ?? []))]
}

/** A model's score would anchor the tester's, so they see it only once they have scored on the same rubric. */
export function isRevealed({ rubric, scores }: ModelScoring, { reviews }: Attempt, testerId: string | null): boolean {
  const given = reviews.flatMap((review) => (review.testerId === testerId && scoringOf(review)) || [])
  return !scores || onRubric(given, rubric) !== undefined
}

export interface Scores extends Mean {
  /** The standard deviation. Null with fewer than two. */
  readonly spread: number | null
  /** How many round to each of 1 to 5. */
  readonly distribution: readonly number[]
}

function scoresOf(values: readonly number[]): Scores {
  const distribution = [1, 2, 3, 4, 5].map((score) => values.filter((value) => Math.round(value) === score).length)
  return { ...meanOf(values), spread: spreadOf(values), distribution }
}

/** Of the samples' scores, and of each criterion among those that were given on this rubric. */
export function scoreFigures(exhibits: readonly Exhibit[], rubric: Rubric): { overall: Scores; criteria: Scores[] } {
  const given = exhibits
    .filter(({ scoreCounts }) => scoreCounts)
    .map((each) => scoringsOf(each).filter((scoring) => !basisOf(scoring.rubric, rubric)))
  const criterion = (index: number): number[] =>
    given.flatMap((own) => meanOf(own.map(({ scores }) => scores[index] ?? null)).mean ?? [])
  return { overall: scoresOf(scoresIn(exhibits)), criteria: rubric.map((_, index) => scoresOf(criterion(index))) }
}

/** Over every criterion that both have scored. */
export function agreementOf(exhibits: readonly Exhibit[], rubric: Rubric): { same: Rate; withinOne: Rate } {
  const gaps = exhibits.flatMap(({ scoring, modelScorings }) => {
    if (!scoring || basisOf(scoring.rubric, rubric)) return []
    const ours = scoring.scores
    return onRubric(modelScorings, rubric)?.scores?.map((score, index) => Math.abs(score - (ours[index] ?? NaN))) ?? []
  })
  const within = (most: number): Rate => rateOf(gaps, (gap) => (gap <= most ? 'pass' : 'fail'))
  return { same: within(0), withinOne: within(1) }
}

export interface Series extends Pick<Origin, 'target'> {
  readonly points: readonly (Scores & Pick<Origin, 'revision'>)[]
  /** The scores of some case were not all given on one rubric. */
  readonly isMixed: boolean
}

/** Scores by revision, one series a target. Each case weighs the same in a mean, as it does in the results. */
export function seriesOf(exhibits: readonly Exhibit[]): Series[] {
  const scored = exhibits.filter((each) => each.purpose === 'test' && scoresIn([each]).length > 0)
  const pointOf = (own: readonly Exhibit[]): Series['points'] =>
    own.slice(0, 1).map(({ revision }) => ({
      ...{ ...scoresOf(scoresIn(own)), revision },
      mean: meanOf(byCase(own).map(caseScore)).mean,
    }))
  const isMixed = (own: readonly Exhibit[]): boolean =>
    new Set(own.flatMap(scoringsOf).map(({ rubric }) => rubricKey(rubric))).size > 1
  return [...groupBy(scored, ({ target }) => target.key).values()].flatMap((line) =>
    line.slice(0, 1).map(({ target }) => ({
      target,
      points: [...groupBy(line, ({ revision }) => revision.id).values()].flatMap(pointOf),
      isMixed: byCase(line).some(isMixed),
    })),
  )
}
