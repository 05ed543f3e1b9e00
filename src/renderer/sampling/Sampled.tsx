import type { ReactNode } from 'react'
import { columnKey, hasSeveralModels } from '../../domain/model/column'
import { purposeOf } from '../../domain/results/results'
import { staleCases } from '../../domain/results/staleness'
import { columnLabel } from '../../messages/column'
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
      <div className={hasSeveralModels(sampling.plan.agents) ? 'sampled of-models' : 'sampled'}>
        {sampling.plan.agents.map((column, _, all) => (
          <div key={columnKey(column)} className="row">
            <span className="muted">{columnLabel(column, all)}</span>
            <CellChip {...{ sampling, snapshot, column, isStale }} />
          </div>
        ))}
      </div>
    </section>
  )
}
