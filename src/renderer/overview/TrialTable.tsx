import type { ReactNode } from 'react'
import type { OpenSampling } from '../../domain/contract'
import { sampledIn, type Sampled } from '../../domain/digest'
import { ratesDiffer } from '../../domain/noise'
import type { CaseStanding } from '../../domain/release'
import { pooled, rateLabel, type Rate } from '../../domain/statistics'
import { Callout } from '../common/Callout'

/** What the skill's own description did. An edit to the instructions does not change that. */
export function currentOf(cases: readonly CaseStanding[], { caseId, agent }: Sampled): Rate | undefined {
  const result = cases.find((each) => each.case.id === caseId)?.sampled.find((each) => each.agent === agent)
  return result?.triggering.of && result.stale !== 'triggering' && result.stale !== 'case'
    ? result.triggering
    : undefined
}

function Right({ rate, otherwise }: { readonly rate: Rate | undefined; readonly otherwise: string }): ReactNode {
  if (!rate?.of) return <span className="muted">{otherwise}</span>
  return (
    <span className={`chip ${rate.count * 3 >= rate.of * 2 ? 'pass' : 'fail'}`}>
      {rate.count}/{rate.of} right
    </span>
  )
}

export function TrialTable({
  trial,
  cases,
}: {
  readonly trial: OpenSampling
  readonly cases: readonly CaseStanding[]
}): ReactNode {
  const rows = sampledIn(trial).map((tried) => ({ tried, current: currentOf(cases, tried) }))
  const both = rows.flatMap(({ tried, current }) =>
    current && tried.triggering.of > 0 ? [[current, tried.triggering] as const] : [],
  )
  const [before, after] = [pooled(both.map(([a]) => a)), pooled(both.map(([, b]) => b))]
  const gain = after.count / after.of - before.count / before.of
  const worse = both.filter(([a, b]) => b.count / b.of < a.count / a.of).length
  const verdict = {
    message: `The candidate does ${gain > 0 ? 'better' : gain < 0 ? 'worse' : 'the same'}: right in ${rateLabel(after)}, against ${rateLabel(before)}.`,
    remedy: [
      gain !== 0 &&
        (ratesDiffer(before, after)
          ? 'That is more than chance would give.'
          : 'That is within noise, so more samples could turn it.'),
      worse > 0 && `It does worse on ${worse} of the cases.`,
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
      {!trial.progress && both.length > 0 && <Callout tone={gain < 0 ? 'warn' : 'accent'} problem={verdict} />}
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
            {rows.map(({ tried, current }, index) => (
              <tr key={tried.caseId}>
                <th scope="row" className="ellipsis">
                  {trial.cases[index]?.expect === 'no-trigger' && <span className="muted">Should not: </span>}
                  {trial.cases[index]?.prompt}
                </th>
                <td>
                  <Right rate={current} otherwise="not sampled" />
                </td>
                <td>
                  <Right rate={tried.triggering} otherwise={trial.progress ? 'waiting' : tried.label} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  )
}
