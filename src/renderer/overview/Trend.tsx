import { useState, type ReactNode } from 'react'
import { AGENT_NAMES } from '../../domain/model/agent'
import type { TrendPoint } from '../../domain/results/digest'
import { CHART, heightOf, plotTrend } from '../../domain/results/trend-chart'

export function Trend({ trend }: { readonly trend: readonly TrendPoint[] }): ReactNode {
  const agents = [...new Set(trend.filter(({ triggerRate }) => triggerRate.of > 0).map(({ agent }) => agent))]
  const [chosen, choose] = useState('')
  const agent = agents.find((each) => each === chosen) ?? agents[0]
  const points = plotTrend(trend.filter((point) => point.agent === agent))
  return (
    <figure className="panel stack trend">
      <figcaption className="stack tight">
        <strong>Trigger rate by revision</strong>
        {agent ? (
          <span className="muted">
            <select aria-label="Agent" value={agent} onChange={({ target }) => choose(target.value)}>
              {agents.map((each) => (
                <option key={each} value={each}>
                  {AGENT_NAMES[each]}
                </option>
              ))}
            </select>{' '}
            with 95% intervals
          </span>
        ) : (
          <span className="muted">Nothing has been measured yet.</span>
        )}
      </figcaption>
      <svg viewBox={`0 0 ${CHART.width} ${CHART.height}`} role="group" aria-label="Trigger rate by revision">
        {[0, 0.5, 1].map((share) => (
          <g key={share}>
            <path className="rule" d={`M${CHART.left} ${heightOf(share)}H${CHART.width}`} />
            <text x={15} y={heightOf(share) + 3}>
              {share * 100}%
            </text>
          </g>
        ))}
        {points.map(({ x, y, low, high, name, label }) => (
          <g key={x} role="img" aria-label={label}>
            <title>{label}</title>
            <path className="interval" d={`M${x} ${low}V${high}`} />
            <circle cx={x} cy={y} r={4} />
            <text x={x} y={CHART.height - 4}>
              {name}
            </text>
          </g>
        ))}
        <polyline points={points.map(({ x, y }) => `${x},${y}`).join(' ')} />
      </svg>
    </figure>
  )
}
