import { useState, type ReactNode } from 'react'
import type { Release } from '../../domain/gate/release'
import { shownTargets } from '../../domain/results/selections'
import { groupLabel } from '../../messages/case'
import { targetDetails } from '../../messages/cell'
import { say } from '../../messages/say'
import { byAgent, ColumnTable, GroupRow } from '../sampling/ColumnTable'
import { ResultCell, TesterCell } from './results'

const PAGE = 100

export function CaseGrid({ release }: { readonly release: Release }): ReactNode {
  const { cases } = release
  const [shown, setShown] = useState(PAGE)
  const targets = byAgent(shownTargets(release))
  const columns = targets.map((target) => {
    const details = [
      ...targetDetails({ ...target, model: null }),
      ...(target.scope === 'out' ? [say('scope.out')] : []),
    ]
    return { ...target, details: details.join(say('list.comma')) }
  })
  const after = (
    <>
      {cases.length === 0 && <p className="muted">{say('overview.no-cases')}</p>}
      {cases.length > shown && (
        <button className="link" onClick={() => setShown(shown * 4)}>
          {say('overview.more-cases', { count: cases.length })}
        </button>
      )}
    </>
  )
  return (
    <ColumnTable
      frame="panel"
      className="grid"
      label={say('overview.grid')}
      leading={[say('common.case'), say('overview.tester')]}
      {...{ columns, after }}
    >
      {[...Map.groupBy(cases.slice(0, shown), (each) => each.case.expect)].map(([expect, own]) => (
        <tbody key={expect}>
          <GroupRow name={groupLabel(expect)} span={targets.length + 2} />
          {own.map((standing) => (
            <tr key={standing.case.id}>
              <th scope="row" className="ellipsis" title={standing.case.prompt}>
                {standing.case.prompt}
              </th>
              <td>
                <TesterCell result={standing} />
              </td>
              {targets.map(({ key }) => (
                <td key={key}>
                  <ResultCell cell={standing.cells.find(({ target }) => target === key)} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      ))}
    </ColumnTable>
  )
}
