import type { ReactNode } from 'react'
import { eventsOf, toldIn, type Evidence } from '../../domain/model/evidence'
import { say } from '../../messages/say'

export function Told({ evidence }: { readonly evidence: Evidence }): ReactNode {
  const told = toldIn(evidence)
  const listings = eventsOf(evidence, 'skills-listed')
  const skills = [...new Set(listings.flatMap((listing) => listing.skills))]
  return (
    <div className="stack told">
      <h2>{say('pane.told.title')}</h2>
      {told ? (
        <pre>{told.text}</pre>
      ) : (
        <p>
          {listings.some(({ includesStaged }) => includesStaged) ? say('pane.told.unknown') : say('pane.told.nothing')}
        </p>
      )}
      {told?.hasDescription === false && <p className="toned warn">{say('pane.told.name-only')}</p>}
      <h2>{say('pane.told.skills')}</h2>
      <p>{skills.join(say('list.comma')) || say('pane.told.none')}</p>
    </div>
  )
}
