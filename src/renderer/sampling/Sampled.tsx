import type { ReactNode } from 'react'
import { AGENT_NAMES } from '../../domain/model/agent'
import { purposeOf } from '../../domain/results/results'
import { agentsOf } from '../../domain/results/sampling'
import { staleCases } from '../../domain/results/staleness'
import { say } from '../../messages/say'
import { useStore } from '../store'
import { CellChip } from './CellChip'

/** A case's sampled results, shown next to its walkthrough result. */
export function Sampled({ caseId }: { readonly caseId: string }): ReactNode {
  const sampling = useStore((store) => store.engine?.sampling)
  const skill = useStore((store) => store.engine?.skill)
  const snapshot = sampling?.cases.find(({ id }) => id === caseId)
  if (!sampling || !skill || !snapshot || purposeOf(sampling.plan.sampling) !== 'test') return null
  const isStale = staleCases({ ...sampling, cases: [snapshot] }, skill, {}).size > 0
  return (
    <section className="stack" aria-label={say('sampling-screen.sampled')}>
      <h2>{say('sampling-screen.sampled')}</h2>
      <div className="sampled">
        {agentsOf(sampling).map((agent) => (
          <div key={agent} className="row">
            <span className="muted">{AGENT_NAMES[agent]}</span>
            <CellChip {...{ sampling, snapshot, agent, isStale }} />
          </div>
        ))}
      </div>
    </section>
  )
}
