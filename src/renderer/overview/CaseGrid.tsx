import { useState, type ReactNode } from 'react'
import type { Release } from '../../domain/gate/release'
import { shownTargets } from '../../domain/results/selections'
import { agentLabel } from '../../messages/agent'
import { groupLabel } from '../../messages/case'
import { targetDetails } from '../../messages/cell'
import { say } from '../../messages/say'
import { ResultCell, TesterCell } from './results'

const PAGE = 100

export function CaseGrid({ release }: { readonly release: Release }): ReactNode {
  const { cases } = release
  const [shown, setShown] = useState(PAGE)
  const targets = shownTargets(release)
  return (
    <div className="panel table">
      <table className="grid" aria-label={say('overview.grid')}>
        <thead>
          <tr>
            <th>{say('common.case')}</th>
            <th>{say('overview.tester')}</th>
            {targets.map((target) => (
              <th key={target.key}>
                {agentLabel(target.agent)}
                <small>
                  {[...targetDetails(target), ...(target.scope === 'out' ? [say('scope.out')] : [])].join(
                    say('list.comma'),
                  )}
                </small>
              </th>
            ))}
          </tr>
        </thead>
        {[...Map.groupBy(cases.slice(0, shown), (each) => each.case.expect)].map(([expect, own]) => (
          <tbody key={expect}>
            <tr>
              <th scope="rowgroup" colSpan={targets.length + 2}>
                {groupLabel(expect)}
              </th>
            </tr>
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
      </table>
      {cases.length === 0 && <p className="muted">{say('overview.no-cases')}</p>}
      {cases.length > shown && (
        <button className="link" onClick={() => setShown(shown * 4)}>
          {say('overview.more-cases', { count: cases.length })}
        </button>
      )}
    </div>
  )
}
