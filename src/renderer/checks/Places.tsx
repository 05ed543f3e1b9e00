import type { ReactNode } from 'react'
import type { Admission } from '../../domain/model/place'
import { admissionLabel, firstReasons } from '../../messages/places'
import { say } from '../../messages/say'
import { Prose, Said } from '../common/Said'

function toneOf({ result, declared }: Admission): string {
  return { accepted: 'pass', refused: declared ? 'fail' : 'warn', unlisted: 'plain' }[result]
}

export function Places({ places }: { readonly places: readonly Admission[] }): ReactNode {
  if (places.length === 0) return null
  const lead = places[0]?.declared ? 'checks-screen.sites.listed' : 'checks-screen.sites.unlisted'
  return (
    <section className="stack" aria-label={say('checks-screen.sites')}>
      <h2>{say('checks-screen.sites')}</h2>
      <p className="muted">
        <Said code={lead} />
      </p>
      <ul className="card">
        {places.map((each) => (
          <li key={each.place} className="item place">
            <div className="row">
              <strong>{each.name}</strong>
              <span className="mono muted">{each.place}</span>
              <span className={`chip push ${toneOf(each)}`}>{admissionLabel(each)}</span>
            </div>
            {each.result === 'refused' && (
              <p className="muted">
                <Prose text={firstReasons(each)} />
              </p>
            )}
          </li>
        ))}
      </ul>
    </section>
  )
}
