import type { ReactNode } from 'react'
import { eventsOf, toldIn, type Evidence } from '../../domain/model/evidence'

export function Told({ evidence }: { readonly evidence: Evidence }): ReactNode {
  const told = toldIn(evidence)
  const listings = eventsOf(evidence, 'skills-listed')
  const skills = [...new Set(listings.flatMap((listing) => listing.skills))]
  return (
    <div className="stack told">
      <h2>What the model was told about this skill</h2>
      {told ? (
        <pre>{told.text}</pre>
      ) : (
        <p>
          {listings.some(({ includesStaged }) => includesStaged)
            ? 'It was listed. The agent does not say in what words.'
            : 'Nothing.'}
        </p>
      )}
      {told?.hasDescription === false && <p className="toned warn">That is its name alone, with no description.</p>}
      <h2>Every skill that it was offered</h2>
      <p>{skills.join(', ') || 'None.'}</p>
    </div>
  )
}
