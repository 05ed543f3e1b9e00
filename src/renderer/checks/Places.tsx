import type { ReactNode } from 'react'
import type { Admission } from '../../domain/model/place'
import { admissionLabel, firstReasons } from '../../messages/places'
import { Prose } from '../common/Said'

function toneOf({ result, declared }: Admission): string {
  return { accepted: 'pass', refused: declared ? 'fail' : 'warn', unlisted: 'plain' }[result]
}

export function Places({ places }: { readonly places: readonly Admission[] }): ReactNode {
  if (places.length === 0) return null
  const lead = places[0]?.declared
    ? 'These are under `publish` in skillwalk.yaml, so their rules count as errors.'
    : 'To make a place’s rules errors, name it in skillwalk.yaml, as in `publish: [claude-ai]`.'
  return (
    <section className="stack" aria-label="Where it can be published">
      <h2>Where it can be published</h2>
      <p className="muted">
        <Prose text={lead} /> Nothing is uploaded to find out.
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
