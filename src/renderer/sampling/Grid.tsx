import type { ReactNode } from 'react'
import type { OpenSampling } from '../../domain/contract'
import type { Release } from '../../domain/gate/release'
import { groupOf } from '../../domain/model/case'
import { columnKey } from '../../domain/model/column'
import { groupLabel } from '../../messages/case'
import { columnLabel } from '../../messages/column'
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
  const { agents } = sampling.plan
  return (
    <div className="card table">
      <table className="grid" aria-label={say('sampling-screen.grid')}>
        <thead>
          <tr>
            <th>{say('common.case')}</th>
            <th>{say('sampling-screen.tester')}</th>
            {agents.map((column) => (
              <th key={columnKey(column)}>{columnLabel(column, agents)}</th>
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
                {agents.map((column) => (
                  <td key={columnKey(column)}>
                    <CellChip {...{ sampling, snapshot, column }} isStale={stale.has(snapshot.id)} />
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
