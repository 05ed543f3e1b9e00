import type { ReactNode } from 'react'
import { groupBy } from '../../domain/model/group'
import type { Rubric } from '../../domain/model/rubric'
import { agreementOf, basesOf, scoreFigures, type Exhibit, type Scores } from '../../domain/results/gallery'
import { meanLabel, rateLabel, scoreLabel } from '../../messages/figures'
import { say } from '../../messages/say'

const spreadLabel = ({ spread }: Scores): string => (spread === null ? '' : `± ${scoreLabel(spread)}`)

interface Props {
  readonly exhibits: readonly Exhibit[]
  /** Of every case and origin, for how well a model agrees with the tester. */
  readonly all: readonly Exhibit[]
  readonly rubric: Rubric
}

export function ScoreFigures({ exhibits, all, rubric }: Props): ReactNode {
  const { overall, criteria } = scoreFigures(exhibits, rubric)
  const { same, withinOne } = agreementOf(all, rubric)
  const counting = exhibits.filter(({ scoreCounts }) => scoreCounts)
  const bases = groupBy(
    counting.flatMap((each) => basesOf(each, rubric)),
    (basis) => basis,
  )
  const most = Math.max(1, ...overall.distribution)
  return (
    <section className="stack score-figures" aria-label={say('gallery-screen.figures')}>
      <div className="row bottom">
        <div className="grow">
          <h2>{say('gallery-screen.mean')}</h2>
          <p>
            <span className="figure">{meanLabel(overall)}</span>{' '}
            <span className="muted" title={say('gallery-screen.spread')}>
              {spreadLabel(overall)}
            </span>
          </p>
          <p className="muted">{say('gallery-screen.scored-of', { count: overall.of, of: counting.length })}</p>
        </div>
        <ol className="row bottom distribution" aria-label={say('gallery-screen.distribution')}>
          {overall.distribution.map((count, index) => (
            <li key={index} aria-label={say('gallery-screen.distribution.bar', { count, score: index + 1 })}>
              <span>{count || ''}</span>
              <div style={{ height: 2 + (count / most) * 30 }} className={count ? 'accent' : 'plain'} />
              <span className="muted">{index + 1}</span>
            </li>
          ))}
        </ol>
      </div>
      {[...bases].map(([basis, { length: count }]) => (
        <p key={basis} className="muted">
          {say(`gallery.${basis}.count`, { count })}
        </p>
      ))}
      {rubric.length > 1 && criteria.some(({ of }) => of > 0) && (
        <dl>
          {criteria.map((each, index) => (
            <div key={index} className="row">
              <dt className="muted grow">{rubric[index]?.name}</dt>
              <dd>
                {meanLabel(each)} <span className="muted">{spreadLabel(each)}</span>
              </dd>
            </div>
          ))}
        </dl>
      )}
      {same.of > 0 && (
        <p className="muted">
          {say('gallery-screen.agreement', { same: rateLabel(same), near: rateLabel(withinOne) })}
        </p>
      )}
    </section>
  )
}
