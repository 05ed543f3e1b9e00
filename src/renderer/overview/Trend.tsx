import { useState, type ReactNode } from 'react'
import type { TrendPoint } from '../../domain/results/trend'
import { CHART, heightOf, plotTrend } from '../../domain/results/trend-chart'
import { targetLabel } from '../../messages/cell'
import { trendLabel } from '../../messages/figures'
import { say } from '../../messages/say'

export function Trend({ trend }: { readonly trend: readonly TrendPoint[] }): ReactNode {
  const targets = [
    ...new Set(trend.filter(({ triggerRate }) => triggerRate.of > 0).map(({ target }) => targetLabel(target))),
  ]
  const [chosen, choose] = useState<TrendPoint>()
  const shown = targets.find((each) => chosen && each === targetLabel(chosen.target)) ?? targets[0]
  const points = plotTrend(trend.filter((point) => targetLabel(point.target) === shown))
  return (
    <figure className="panel stack trend">
      <figcaption className="stack tight">
        <strong>{say('overview.trend')}</strong>
        {shown ? (
          <span className="muted">
            <select
              aria-label={say('overview.configuration')}
              value={shown}
              onChange={({ target }) => choose(trend.find((point) => targetLabel(point.target) === target.value))}
            >
              {targets.map((each) => (
                <option key={each} value={each}>
                  {each}
                </option>
              ))}
            </select>
            <br />
            {say('overview.trend.intervals')}
          </span>
        ) : (
          <span className="muted">{say('overview.trend.empty')}</span>
        )}
      </figcaption>
      {shown && (
        <svg viewBox={`0 0 ${CHART.width} ${CHART.height}`} role="group" aria-label={say('overview.trend')}>
          {[0, 0.5, 1].map((share) => (
            <g key={share}>
              <path className="rule" d={`M${CHART.left} ${heightOf(share)}H${CHART.width}`} />
              <text x={15} y={heightOf(share) + 3}>
                {share * 100}%
              </text>
            </g>
          ))}
          {points.map(({ x, y, low, high, name, point }) => (
            <g key={x} role="img" aria-label={trendLabel(point)}>
              <title>{trendLabel(point)}</title>
              <path className="interval" d={`M${x} ${low}V${high}`} />
              <circle cx={x} cy={y} r={4} />
              <text x={x} y={CHART.height - 4}>
                {name}
              </text>
            </g>
          ))}
          <polyline points={points.map(({ x, y }) => `${x},${y}`).join(' ')} />
        </svg>
      )}
    </figure>
  )
}
