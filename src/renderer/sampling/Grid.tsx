import type { ReactNode } from 'react'
import type { OpenSampling } from '../../domain/contract'
import type { Release } from '../../domain/gate/release'
import { groupOf } from '../../domain/model/case'
import { columnKey, isNamedBy, type Column } from '../../domain/model/column'
import { groupLabel } from '../../messages/case'
import { say } from '../../messages/say'
import { TesterCell } from '../overview/results'
import { CellChip } from './CellChip'
import { byAgent, ColumnTable, GroupRow } from './ColumnTable'

interface Props {
  readonly sampling: OpenSampling
  readonly release: Release | undefined
  readonly stale: ReadonlySet<string>
  readonly cheapest: Column | undefined
}

export function Grid({ sampling, release, stale, cheapest }: Props): ReactNode {
  const standings = new Map(release?.cases.map((each) => [each.case.id, each]))
  const columns = byAgent(sampling.plan.agents).map((column) => ({
    ...column,
    badge: cheapest && isNamedBy(cheapest, column) && <span className="chip accent">{say('cheapest.badge')}</span>,
  }))
  return (
    <ColumnTable
      frame="card"
      className="grid"
      label={say('sampling-screen.grid')}
      leading={[say('common.case'), say('sampling-screen.tester')]}
      columns={columns}
    >
      {[...Map.groupBy(sampling.cases, groupOf)].map(([group, cases]) => (
        <tbody key={group}>
          <GroupRow name={groupLabel(group)} span={columns.length + 2} />
          {cases.map((snapshot) => (
            <tr key={snapshot.id}>
              <th scope="row" className="ellipsis" title={snapshot.prompt}>
                {snapshot.prompt}
              </th>
              <td>
                <TesterCell result={standings.get(snapshot.id)} />
              </td>
              {columns.map((column) => (
                <td key={columnKey(column)}>
                  <CellChip {...{ sampling, snapshot, column }} isStale={stale.has(snapshot.id)} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      ))}
    </ColumnTable>
  )
}
