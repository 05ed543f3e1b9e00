import { useState, type ReactNode } from 'react'
import { AGENT_NAMES } from '../../domain/model/agent'
import { sampledAgents, type CaseStanding } from '../../domain/results/case-standing'
import { groupLabel } from '../../messages/case'
import { SampledCell, TesterCell } from './results'

const PAGE = 100

export function CaseGrid({ cases }: { readonly cases: readonly CaseStanding[] }): ReactNode {
  const [shown, setShown] = useState(PAGE)
  const agents = sampledAgents(cases)
  return (
    <div className="panel table">
      <table className="grid" aria-label="Where each case stands">
        <thead>
          <tr>
            {['Case', 'Tester', ...agents.map((agent) => AGENT_NAMES[agent])].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        {[...Map.groupBy(cases.slice(0, shown), (each) => each.case.expect)].map(([expect, own]) => (
          <tbody key={expect}>
            <tr>
              <th scope="rowgroup" colSpan={agents.length + 2}>
                {groupLabel(expect)}
              </th>
            </tr>
            {own.map((standing) => (
              <tr key={standing.case.id}>
                <th scope="row" className="ellipsis" title={standing.case.prompt}>
                  {standing.case.prompt}
                </th>
                <td>
                  <TesterCell standing={standing} />
                </td>
                {agents.map((agent) => (
                  <td key={agent}>
                    <SampledCell result={standing.sampled.find((each) => each.agent === agent)} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        ))}
      </table>
      {cases.length === 0 && <p className="muted">No cases yet.</p>}
      {cases.length > shown && (
        <button className="link" onClick={() => setShown(shown * 4)}>
          Show more of the {cases.length.toLocaleString('en')}
        </button>
      )}
    </div>
  )
}
