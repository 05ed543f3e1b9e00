import type { ReactNode } from 'react'
import type { OpenSampling } from '../../domain/contract'
import type { Rate } from '../../domain/model/statistics'
import { compareRates } from '../../domain/results/noise'
import { quorumOf } from '../../domain/results/tally'
import { cellLabel } from '../../messages/cell'
import { rateLabel } from '../../messages/figures'
import { Callout } from '../common/Callout'
import type { TrialRow } from './use-trial'

function Right({ rate, otherwise }: { readonly rate: Rate | undefined; readonly otherwise: string }): ReactNode {
  if (!rate?.of) return <span className="muted">{otherwise}</span>
  return (
    <span className={`chip ${rate.count >= quorumOf(rate.of) ? 'pass' : 'fail'}`}>
      {rate.count}/{rate.of} right
    </span>
  )
}

export function TrialTable({
  trial,
  rows,
}: {
  readonly trial: OpenSampling
  readonly rows: readonly TrialRow[]
}): ReactNode {
  const both = rows.flatMap(({ tried, current }) =>
    current && tried.triggering.of > 0 ? [[current, tried.triggering] as const] : [],
  )
  const { before, after, sign, isBeyondNoise } = compareRates(both)
  const worse = both.filter(([a, b]) => b.count / b.of < a.count / a.of).length
  const isUneven = both.some(([a, b]) => a.of * both.length !== before.of || b.of * both.length !== after.of)
  const verdict = {
    message: `The candidate does ${sign > 0 ? 'better' : sign < 0 ? 'worse' : 'the same'}: right in ${rateLabel(after)}, against ${rateLabel(before)}.`,
    remedy: [
      sign !== 0 &&
        (isBeyondNoise
          ? 'That is more than chance would give.'
          : 'Too few cases changed to be sure that other prompts would too. Add cases to find out.'),
      worse > 0 && `It does worse on ${worse} of the cases.`,
      isUneven && 'Each case weighs the same here, though not in the totals, whose counts differ.',
      both.length < rows.length && `Only ${both.length} of the ${rows.length} cases could be compared.`,
    ]
      .filter(Boolean)
      .join(' '),
  }
  return (
    <section className="stack" aria-label="Trial">
      {trial.halts.map(({ agent, problem }) => (
        <Callout key={agent} tone="warn" problem={problem} />
      ))}
      {trial.samples.some(({ lacksDescription }) => lacksDescription) && (
        <Callout
          tone="warn"
          problem={{
            message: 'This agent did not tell the model the description, so no candidate can matter.',
            remedy: 'Try it on another agent.',
          }}
        />
      )}
      {!trial.progress && both.length > 0 && <Callout tone={sign < 0 ? 'warn' : 'accent'} problem={verdict} />}
      <div className="card table">
        <table className="grid">
          <thead>
            <tr>
              <th>Case</th>
              <th>Current</th>
              <th>Candidate</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ case: { expect, prompt }, tried, current, otherwise = '' }) => (
              <tr key={tried.caseId}>
                <th scope="row" className="ellipsis">
                  {expect === 'no-trigger' && <span className="muted">Should not: </span>}
                  {prompt}
                </th>
                <td>
                  <Right rate={current} otherwise={otherwise} />
                </td>
                <td>
                  <Right rate={tried.triggering} otherwise={trial.progress ? 'waiting' : cellLabel(tried)} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  )
}
