import type { Phrase } from '../domain/model/phrase'
import type { Scoring } from '../domain/model/rubric'
import { revisionLabel } from '../domain/model/skill'
import type { Estimate, Mean, Rate } from '../domain/model/statistics'
import type { AgentReport, SamplingFigures } from '../domain/results/agent-report'
import type { CaseChange, FigureChange, RunComparison } from '../domain/results/comparison'
import type { TrendPoint } from '../domain/results/trend'
import { dollars, seconds } from './amounts'
import { withCommas, withLabel } from './joined'
import { phrase } from './phrase'
import { shownRubric } from './rubric'
import { say, words } from './say'
import { effortLabel } from './setup'

// Every figure is rounded here, and nowhere else.
export function scoreLabel(score: number | null): string {
  return score === null ? say('figure.none') : score.toFixed(1)
}

/** For the score of one attempt or case, where a whole number needs no decimal. */
export function shortScore(score: number | null): string {
  return score === null ? '' : String(Number(scoreLabel(score)))
}

export function meanLabel({ mean }: Pick<Mean, 'mean'>): string {
  return scoreLabel(mean)
}

export function percentOf(share: number): string {
  return `${Math.round(share * 100)}%`
}

export function percent({ count, of, share = count / of }: Rate & Partial<Estimate>): string {
  return of === 0 || share === null ? say('figure.none') : percentOf(share)
}

export function ratePhrase(rate: Rate & Partial<Estimate>): Phrase {
  const { count, of } = rate
  if (of === 0) return phrase('figure.none')
  const isEven = percent(rate) === percent({ count, of })
  if (rate.isAdjusted && !isEven) return phrase('stopping.rate', { count, of, percent: percent(rate) })
  return phrase('figure.rate', { count, of, isEven, percent: percent(rate) })
}

export function rateLabel(rate: Rate & Partial<Estimate>): string {
  return words(ratePhrase(rate))
}

export function intervalLabel({ interval }: Estimate): string {
  return interval ? `${percentOf(interval[0]).slice(0, -1)}–${percentOf(interval[1])}` : ''
}

export function trendLabel({ revision, triggerRate }: TrendPoint): string {
  return words(withLabel(revisionLabel(revision), withCommas(ratePhrase(triggerRate), intervalLabel(triggerRate))))
}

const MEANS = {
  meanScore: scoreLabel,
  turnMs: seconds,
  replyCharacters: (value: number) => say('count.characters', { count: Math.round(value) }),
  tokens: (value: number) => say('figure.number', { count: Math.round(value) }),
  cost: dollars,
}

export interface FigureRow {
  readonly name: string
  readonly value: string
  /** The interval, or how many values the figure was taken from. */
  readonly detail: string
}

/** The same rows for the screen, the command line and the record. */
export function figureRows({ figures, versions, models, efforts }: AgentReport): FigureRow[] {
  const { totalCost, suggestedTimeoutSeconds: timeout } = figures
  const row = (
    name: Exclude<keyof SamplingFigures, 'loadRate'> | 'versions' | 'models' | 'efforts',
    value: string | false,
    detail = '',
  ): FigureRow => ({
    name: say(`figure.${name}`),
    value: value || say('figure.none'),
    detail: value ? detail : '',
  })
  const listed = (values: readonly string[]): string => values.join(say('list.comma')) || say('figure.unknown')
  return [
    ...(['passRate', 'triggerRate', 'falseTriggerRate'] as const).map((name) =>
      row(name, rateLabel(figures[name]), intervalLabel(figures[name])),
    ),
    // The fields of one reply are not independent, so an interval over them would be too narrow.
    ...(['fieldCompleteness', 'stepAdherence'] as const).map((name) => row(name, rateLabel(figures[name]))),
    row('notMeasured', say('count.samples', { count: figures.notMeasured })),
    row('flaky', say('count.cases', { count: figures.flaky.length })),
    ...(['meanScore', 'turnMs', 'replyCharacters', 'tokens', 'cost'] as const).map((name) => {
      const { mean, of: count } = figures[name]
      return row(
        name,
        mean !== null && MEANS[name](mean),
        say(name === 'meanScore' ? 'count.cases' : 'count.turns', { count }),
      )
    }),
    row('totalCost', totalCost !== null && dollars(totalCost)),
    row('suggestedTimeoutSeconds', timeout !== null && say('unit.seconds', { count: timeout })),
    row('versions', listed(versions)),
    row('models', listed(models)),
    row('efforts', efforts.join(say('list.comma')) || effortLabel(null)),
  ]
}

export function figureChangeText(change: FigureChange): Record<'name' | 'before' | 'after', string> {
  const [before = '', after = ''] = [change.before, change.after].map((side) => {
    if (!('mean' in side)) return rateLabel(side)
    const label = MEANS[change.name as keyof typeof MEANS]
    return side.mean === null ? say('figure.none') : say('figure.over', { value: label(side.mean), of: side.of })
  })
  return { name: say(`figure.${change.name}`), before, after }
}

/** Also counts the cases that one run did not judge. Otherwise a run that measured nothing would look clean. */
export function changesLabel({ cases, shared }: RunComparison): string {
  const count = (wanted: CaseChange['kind']): number => cases.filter(({ kind }) => kind === wanted).length
  return shared === 0
    ? say('comparison.nothing-shared')
    : say('comparison.changes', { regression: count('regression'), fix: count('fix'), unknown: count('unknown') })
}

export function criteriaLabel({ rubric, scores }: Scoring): string {
  return words(withCommas(...shownRubric(rubric).map(({ name }, index) => `${name} ${scores[index]}`)))
}
