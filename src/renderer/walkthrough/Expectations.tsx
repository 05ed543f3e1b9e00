import type { ReactNode } from 'react'
import type { Case } from '../../domain/case'
import { expectationLabel } from '../../domain/expectations'
import type { Judgement } from '../../domain/judgement'
import { Mark } from '../common/Mark'

export function Expectations({
  snapshot,
  judgement,
}: {
  readonly snapshot: Case
  readonly judgement: Judgement | undefined
}): ReactNode {
  const rows = judgement?.expectations ?? snapshot.expectations.map((each) => ({ ...each, result: null, detail: '' }))
  if (rows.length === 0) return null
  return (
    <section className="stack">
      <h2>Expectations</h2>
      <ul className="stack expectations" aria-label="Expectations">
        {rows.map((row, index) => {
          const result = judgement?.ended || row.result === 'pass' ? row.result : null
          return (
            <li key={index} className="row top" title={row.detail}>
              <Mark kind={result ?? 'unvisited'} />
              <span className="grow">{expectationLabel(row)}</span>
              <span className="muted">{result && result !== 'pass' ? row.detail : 'automatic'}</span>
            </li>
          )
        })}
      </ul>
    </section>
  )
}
