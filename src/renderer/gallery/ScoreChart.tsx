import type { ReactNode } from 'react'
import { revisionLabel, shortRevision } from '../../domain/model/skill'
import { seriesOf, type Exhibit } from '../../domain/results/gallery'
import { targetLabel } from '../../messages/cell'
import { meanLabel } from '../../messages/figures'
import { say } from '../../messages/say'

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [280, 140, 16, 14, 22]
const MOST_REVISIONS = 6
const TONES = ['accent', 'warn', 'pass', 'fail', 'plain']

const yOf = (score: number): number => TOP + ((5 - Math.min(5, Math.max(1, score))) / 4) * (HEIGHT - TOP - BOTTOM)

/** The mean at each revision, with its spread. */
export function ScoreChart({ exhibits }: { readonly exhibits: readonly Exhibit[] }): ReactNode {
  const all = seriesOf(exhibits)
  const scored = new Set(all.flatMap(({ points }) => points.map(({ revision }) => revision.id)))
  const revisions = [...new Set(exhibits.map(({ revision }) => revision.id))]
    .filter((id) => scored.has(id))
    .slice(-MOST_REVISIONS)
  const series = all
    .map((each) => ({
      ...each,
      points: revisions.flatMap((id) => each.points.filter(({ revision }) => revision.id === id)),
    }))
    .filter(({ points }) => points.length > 0)
  if (series.length === 0) return <p className="muted">{say('gallery-screen.nothing-scored')}</p>
  const xOf = (id: string, index = (series.length - 1) / 2): number =>
    LEFT + ((revisions.indexOf(id) + 0.5) / revisions.length) * (WIDTH - LEFT) + (index - (series.length - 1) / 2) * 7
  return (
    <figure className="stack chart">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="group" aria-label={say('gallery-screen.trend')}>
        {[1, 2, 3, 4, 5].map((score) => (
          <g key={score}>
            <line className="rule" x1={LEFT} x2={WIDTH} y1={yOf(score)} y2={yOf(score)} />
            <text x={4} y={yOf(score) + 3}>
              {score}
            </text>
          </g>
        ))}
        {revisions.map((id) => (
          <text key={id} x={xOf(id)} y={HEIGHT - 4}>
            {shortRevision(id)}
          </text>
        ))}
        {series.map(({ points }, index) => (
          <g key={index} className={`series ${TONES[index % TONES.length]}`}>
            <polyline
              points={points.map(({ revision, mean }) => `${xOf(revision.id, index)},${yOf(mean ?? 1)}`).join(' ')}
            />
            {points.map((point) => {
              const [x, mean, spread] = [xOf(point.revision.id, index), point.mean ?? 1, point.spread ?? 0]
              const label = say('gallery-screen.trend.point', {
                version: revisionLabel(point.revision),
                mean: meanLabel(point),
                count: point.of,
              })
              return (
                <g key={point.revision.id} role="img" aria-label={label}>
                  <title>{label}</title>
                  <line x1={x} x2={x} y1={yOf(mean - spread)} y2={yOf(mean + spread)} />
                  <circle cx={x} cy={yOf(mean)} r={3.5} />
                  {series.length < 3 && (
                    <text x={x + (index ? 15 : -15)} y={yOf(mean) - 4}>
                      {meanLabel(point)}
                    </text>
                  )}
                </g>
              )
            })}
          </g>
        ))}
      </svg>
      <figcaption className="stack tight">
        {series.map(({ target, isMixed }, index) => (
          <span key={index} className={`muted ${TONES[index % TONES.length]}`}>
            {isMixed ? say('gallery-screen.trend.mixed', { name: targetLabel(target) }) : targetLabel(target)}
          </span>
        ))}
      </figcaption>
    </figure>
  )
}
