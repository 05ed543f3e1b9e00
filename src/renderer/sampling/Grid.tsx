import { History } from 'lucide-react'
import type { ReactNode } from 'react'
import { GROUP_LABELS, groupOf } from '../../domain/case'
import type { OpenSampling, Standings } from '../../domain/contract'
import { AGENT_NAMES } from '../../domain/run'
import { agentsOf } from '../../domain/sampling'
import type { OpenSkill } from '../../domain/skill'
import { isReviewed, staleCases } from '../../domain/standing'
import { Mark } from '../common/Mark'
import { CellChip } from './CellChip'

function Tester({ standing }: { readonly standing: Standings[string] | undefined }): ReactNode {
  if (standing?.status === 'stale') {
    return (
      <span className="cell">
        <span className="row chip warn">
          <History /> stale
        </span>
      </span>
    )
  }
  if (!standing || !isReviewed(standing.status))
    return (
      <span className="muted" title="Not reviewed">
        –
      </span>
    )
  return (
    <span className="row cell">
      <Mark kind={standing.status} /> {standing.score}
    </span>
  )
}

interface Props {
  readonly sampling: OpenSampling
  readonly skill: OpenSkill
  readonly standings: Standings | undefined
}

export function Grid({ sampling, skill, standings }: Props): ReactNode {
  const agents = agentsOf(sampling)
  const stale = staleCases(sampling, skill)
  return (
    <div className="card table">
      <table className="grid" aria-label="Cases by agents">
        <thead>
          <tr>
            <th>Case</th>
            <th>Tester</th>
            {agents.map((agent) => (
              <th key={agent}>{AGENT_NAMES[agent]}</th>
            ))}
          </tr>
        </thead>
        {[...Map.groupBy(sampling.cases, groupOf)].map(([group, cases]) => (
          <tbody key={group}>
            <tr>
              <th scope="rowgroup" colSpan={agents.length + 2}>
                {GROUP_LABELS[group]}
              </th>
            </tr>
            {cases.map((snapshot) => (
              <tr key={snapshot.id}>
                <th scope="row" className="ellipsis" title={snapshot.prompt}>
                  {snapshot.prompt}
                </th>
                <td>
                  <Tester standing={standings?.[snapshot.id]} />
                </td>
                {agents.map((agent) => (
                  <td key={agent}>
                    <CellChip {...{ sampling, snapshot, agent }} isStale={stale.has(snapshot.id)} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        ))}
      </table>
    </div>
  )
}
