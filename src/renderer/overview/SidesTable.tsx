import type { ReactNode } from 'react'
import type { Rate } from '../../domain/model/statistics'
import { quorumOf } from '../../domain/results/tally'
import { say } from '../../messages/say'

interface Side {
  readonly rate: Rate | undefined
  /** Shown if nothing was measured. */
  readonly otherwise: string
}

interface Row {
  readonly id: string
  /** Before the prompt, for a case that the skill must leave alone. */
  readonly kind: string
  readonly prompt: string
  readonly current: Side
  readonly tried: Side
}

function Right({ rate, otherwise }: Side): ReactNode {
  if (!rate?.of) return <span className="muted">{otherwise}</span>
  return (
    <span className={`chip ${rate.count >= quorumOf(rate.of) ? 'pass' : 'fail'}`}>
      {say('overview.trial.right', { count: rate.count, of: rate.of })}
    </span>
  )
}

/** Each case with the current description and with the new one. */
export function SidesTable({ rows }: { readonly rows: readonly Row[] }): ReactNode {
  return (
    <div className="card table">
      <table className="grid">
        <thead>
          <tr>
            <th>{say('common.case')}</th>
            <th>{say('overview.trial.current')}</th>
            <th>{say('overview.trial.new')}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, kind, prompt, current, tried }) => (
            <tr key={id}>
              <th scope="row" className="ellipsis">
                {kind && <span className="muted">{kind} </span>}
                {prompt}
              </th>
              <td>
                <Right {...current} />
              </td>
              <td>
                <Right {...tried} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}
