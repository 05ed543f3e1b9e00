import type { Outline } from '../judge/outline'
import { AGENT_NAMES } from '../model/agent'
import type { Outcome } from '../model/evidence'
import { groupBy } from '../model/group'
import { meanScore, rubricKey, type Rubric, type Scoring } from '../model/rubric'
import type { Attempt } from '../model/run'
import { revisionLabel } from '../model/skill'
import { meanOf, rateOf, spreadOf, type Mean, type Rate } from '../model/statistics'

/** What made a sample. Samples of one origin are looked at together. */
export type Origin = Pick<Attempt, 'revision' | 'agent' | 'model' | 'purpose'>

export interface ModelScoring extends Pick<Attempt, 'agent' | 'model'> {
  readonly rubric: Rubric
  /** Null when it was not judged. `reason` then says why. */
  readonly scores: readonly number[] | null
  readonly reason: string
}

/** An attempt whose turns ran to their end, so that there is something to look at. */
export interface Exhibit extends Origin, Pick<Attempt, 'id' | 'startedAt'> {
  readonly caseId: string
  readonly prompt: string
  readonly outcome: Outcome
  /** The expectations that failed, in words. */
  readonly unmet: readonly string[]
  readonly outline: Outline
  /** The tester's last on each rubric. */
  readonly scorings: readonly Scoring[]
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

export function originKey({ revision, agent, model, purpose }: Origin): string {
  // A baseline has no skill, so it is the same for every revision.
  return JSON.stringify([purpose === 'baseline' ? '' : revision.id, agent, model])
}

/** Newest first, but baselines last: the skill is what is scored, and what wins or loses. */
export function byOrigin(exhibits: readonly Exhibit[]): Map<string, Exhibit[]> {
  const isBaseline = ({ purpose }: Exhibit): number => Number(purpose === 'baseline')
  return groupBy(
    exhibits.toReversed().sort((a, b) => isBaseline(a) - isBaseline(b)),
    originKey,
  )
}

export function originLabel({ revision, agent, model, purpose }: Origin): string {
  return [purpose === 'baseline' ? 'No skill' : revisionLabel(revision), AGENT_NAMES[agent], model]
    .filter(Boolean)
    .join(' · ')
}

/** What the agent made without loading the skill says nothing about the skill. */
export function isOfSkill({ purpose, outcome }: Pick<Exhibit, 'purpose' | 'outcome'>): boolean {
  return purpose === 'baseline' ? outcome !== 'not-measured' : outcome === 'loaded'
}

export function onRubric<Each extends { readonly rubric: Rubric }>(
  all: readonly Each[],
  rubric: Rubric,
): Each | undefined {
  return all.find((each) => rubricKey(each.rubric) === rubricKey(rubric))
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

/** Of the samples' means, and of each criterion. */
export function scoreFigures(exhibits: readonly Exhibit[], rubric: Rubric): { overall: Scores; criteria: Scores[] } {
  const scored = exhibits.filter(isOfSkill).flatMap(({ scorings }) => onRubric(scorings, rubric) ?? [])
  return {
    overall: scoresOf(scored.map(({ scores }) => meanScore(scores))),
    criteria: rubric.map((_, index) => scoresOf(scored.flatMap(({ scores }) => scores[index] ?? []))),
  }
}

/** Over every criterion that both have scored. */
export function agreementOf(exhibits: readonly Exhibit[], rubric: Rubric): { same: Rate; withinOne: Rate } {
  const gaps = exhibits.flatMap(({ scorings, modelScorings }) => {
    const ours = onRubric(scorings, rubric)?.scores ?? []
    return onRubric(modelScorings, rubric)?.scores?.map((score, index) => Math.abs(score - (ours[index] ?? NaN))) ?? []
  })
  const within = (most: number): Rate => rateOf(gaps, (gap) => (gap <= most ? 'pass' : 'fail'))
  return { same: within(0), withinOne: within(1) }
}

export interface Series {
  readonly rubric: Rubric
  /** What its samples have in common, less the revision. */
  readonly origin: Origin
  readonly points: readonly (Scores & Pick<Origin, 'revision'>)[]
}

/** Scores by revision. A series has one rubric, agent and model, so a change to any of them starts another. */
export function seriesOf(exhibits: readonly Exhibit[]): Series[] {
  const scored = exhibits
    .filter((each) => isOfSkill(each) && each.purpose === 'test')
    .flatMap((origin) => origin.scorings.map(({ rubric, scores }) => ({ origin, rubric, score: meanScore(scores) })))
  const lines = groupBy(scored, ({ origin, rubric }) => JSON.stringify([origin.agent, origin.model, rubricKey(rubric)]))
  return [...lines.values()].flatMap((line) =>
    line.slice(0, 1).map(({ origin, rubric }) => ({
      ...{ origin, rubric },
      points: [...groupBy(line, (each) => each.origin.revision.id).values()].map((point) => ({
        revision: point[0]?.origin.revision ?? origin.revision,
        ...scoresOf(point.map(({ score }) => score)),
      })),
    })),
  )
}
