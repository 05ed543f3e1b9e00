import type { ReactNode } from 'react'
import type { OpenSampling } from '../../domain/contract'
import type { Release } from '../../domain/gate/release'
import { AGENT_NAMES } from '../../domain/model/agent'
import { groupOf } from '../../domain/model/case'
import { agentsOf } from '../../domain/results/sampling'
import { groupLabel } from '../../messages/case'
import { say } from '../../messages/say'
import { TesterCell } from '../overview/results'
import { CellChip } from './CellChip'

interface Props {
  readonly sampling: OpenSampling
  readonly release: Release | undefined
  readonly stale: ReadonlySet<string>
}

export function Grid({ sampling, release, stale }: Props): ReactNode {
  const standings = new Map(release?.cases.map((each) => [each.case.id, each]))
  const agents = agentsOf(sampling)
  return (
    <div className="card table">
      <table className="grid" aria-label={say('sampling-screen.grid')}>
        <thead>
          <tr>
            <th>{say('common.case')}</th>
            <th>{say('sampling-screen.tester')}</th>
            {agents.map((agent) => (
              <th key={agent}>{AGENT_NAMES[agent]}</th>
            ))}
          </tr>
        </thead>
        {[...Map.groupBy(sampling.cases, groupOf)].map(([group, cases]) => (
          <tbody key={group}>
            <tr>
              <th scope="rowgroup" colSpan={agents.length + 2}>
                {groupLabel(group)}
              </th>
            </tr>
            {cases.map((snapshot) => (
              <tr key={snapshot.id}>
                <th scope="row" className="ellipsis" title={snapshot.prompt}>
                  {snapshot.prompt}
                </th>
                <td>
                  <TesterCell result={standings.get(snapshot.id)} />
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
