import { shortRevision } from '../model/skill'
import type { TrendPoint } from './trend'

export const CHART = { width: 340, height: 230, left: 36, top: 12, bottom: 24 } as const
const MOST_REVISIONS = 6

export interface Plotted extends Readonly<Record<'x' | 'y' | 'low' | 'high', number>> {
  readonly name: string
  readonly point: TrendPoint
}

export function heightOf(share: number): number {
  return CHART.top + (1 - share) * (CHART.height - CHART.top - CHART.bottom)
}

/** One target's trigger rate by revision, placed for the screen and the record alike. */
export function plotTrend(all: readonly TrendPoint[]): Plotted[] {
  const points = all.filter(({ triggerRate }) => triggerRate.of > 0).slice(-MOST_REVISIONS)
  const hasVersions = new Set(points.flatMap(({ revision }) => revision.version ?? [])).size === points.length
  return points.map((point, index) => {
    const { revision, triggerRate } = point
    const [low, high] = triggerRate.interval ?? [0, 1]
    return {
      x: CHART.left + ((index + 0.5) / points.length) * (CHART.width - CHART.left),
      ...{ y: heightOf(triggerRate.share ?? 0), low: heightOf(low), high: heightOf(high) },
      name: (hasVersions && revision.version) || shortRevision(revision.id),
      point,
    }
  })
}
