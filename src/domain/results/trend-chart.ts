import type { TrendPoint } from './digest'
import { revisionLabel, shortRevision } from '../model/skill'
import { intervalLabel, rateLabel, wilson } from '../model/statistics'

export const CHART = { width: 340, height: 230, left: 36, top: 12, bottom: 24 } as const
const MOST_REVISIONS = 6

export interface Plotted extends Readonly<Record<'x' | 'y' | 'low' | 'high', number>> {
  readonly name: string
  readonly label: string
}

export function heightOf(share: number): number {
  return CHART.top + (1 - share) * (CHART.height - CHART.top - CHART.bottom)
}

/** One agent's trigger rate by revision, placed for the screen and the record alike. */
export function plotTrend(all: readonly TrendPoint[]): Plotted[] {
  const points = all.filter(({ triggerRate }) => triggerRate.of > 0).slice(-MOST_REVISIONS)
  const hasVersions = new Set(points.flatMap(({ revision }) => revision.version ?? [])).size === points.length
  return points.map(({ revision, triggerRate }, index) => {
    const [low, high] = wilson(triggerRate) ?? [0, 1]
    return {
      x: CHART.left + ((index + 0.5) / points.length) * (CHART.width - CHART.left),
      ...{ y: heightOf(triggerRate.count / triggerRate.of), low: heightOf(low), high: heightOf(high) },
      name: (hasVersions && revision.version) || shortRevision(revision.id),
      label: `${revisionLabel(revision)}: ${rateLabel(triggerRate)}, ${intervalLabel(triggerRate)}`,
    }
  })
}
