import type { ReactNode } from 'react'
import { isMiss, judgeAttempt } from '../../domain/judge/judgement'
import { AGENT_NAMES, isStatedFor } from '../../domain/model/agent'
import { disagrees } from '../../domain/model/review'
import type { Attempt, Run } from '../../domain/model/run'
import { revisionLabel } from '../../domain/model/skill'
import { activeCases, standingIn, summarise, type Standing } from '../../domain/results/summary'
import { counted } from '../../messages/amounts'
import { groupLabel } from '../../messages/case'
import { statusLabel, whatFailed } from '../../messages/cell'
import { meanLabel, percent, rateLabel } from '../../messages/figures'
import { outcomeLabel } from '../../messages/outcome'
import { remarkText } from '../../messages/sampling'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { Mark } from '../common/Mark'
import { Page } from '../common/Page'
import { dateTime } from '../common/format'
import { engine } from '../connection'
import { Reminders } from '../scripts/Reminders'
import { act, setStore, useStore } from '../store'
import { CHANGES } from './CasePane'

type Row = Standing & { readonly id: string; readonly prompt: string }

function whatHappened(attempt: Attempt): string {
  const judgement = judgeAttempt(attempt)
  const outcome = outcomeLabel(judgement.outcome ?? 'not-measured')
  return [...new Set([groupLabel(attempt.case.expect), outcome, ...whatFailed(judgement)])].join(' · ')
}

function CaseRows({ title, rows }: { readonly title: string; readonly rows: readonly Row[] }): ReactNode {
  if (rows.length === 0) return null
  return (
    <section className="stack" aria-label={title}>
      <h2>{title}</h2>
      <div className="card">
        {rows.map(({ id, prompt, status, isReviewed, review, attempt }) => (
          <button key={id} className="item row top" onClick={() => void act(() => engine.showCase(id))}>
            <Mark kind={status} />
            <span className="grow stack tight">
              <span className="ellipsis">{prompt}</span>
              {isReviewed && attempt && <span className="muted">{whatHappened(attempt)}</span>}
              {isReviewed && review?.note && <q className="muted">{review.note}</q>}
            </span>
            <span className="muted">{isReviewed ? review?.score && `Score ${review.score}` : statusLabel(status)}</span>
          </button>
        ))}
      </div>
    </section>
  )
}

export function Summary({
  run,
  change,
}: {
  readonly run: Run
  readonly change: keyof typeof CHANGES | null
}): ReactNode {
  const summary = summarise(run)
  const { statuses, triggerRate, falseTriggerRate, meanScore, notMeasured } = summary
  const isBusy = useStore((store) => store.busy > 0)
  const rows = activeCases(run).map((entry): Row => ({
    id: entry.case.id,
    prompt: entry.case.prompt,
    ...standingIn(run, entry),
  }))
  const open = rows.filter(({ isReviewed }) => !isReviewed)
  const figures = [
    ['Trigger rate', percent(triggerRate), `${triggerRate.count} of ${counted(triggerRate.of, 'attempt')}`],
    [
      'False-trigger rate',
      percent(falseTriggerRate),
      `${falseTriggerRate.count} of ${counted(falseTriggerRate.of, 'attempt')}`,
    ],
    ['Mean score', meanLabel(meanScore), counted(meanScore.of, 'score')],
    ['Failures', statuses.fail, `of ${summary.reviewed} reviewed`],
  ] as const
  const missed = rows.find(
    ({ attempt, status }) => attempt && status !== 'stale' && isMiss(attempt, judgeAttempt(attempt)),
  )
  const invoke = (id: string) => () =>
    void act(() => engine.showCase(id).then(() => engine.explainCase(id, 'explicit')))
  const revisit = (
    <Button className="primary" disabled={isBusy} onClick={() => void act(() => engine.revisitCases())}>
      Walk the {counted(open.length, 'case')} left
    </Button>
  )

  return (
    <Page
      title={`${statuses.pass} of ${counted(summary.cases, 'case')} passed${run.finishedAt ? '' : ' so far'}`}
      lead={`${AGENT_NAMES[run.agent]} · ${revisionLabel(run.revision)} · ${dateTime(run.startedAt)}`}
      action={
        <>
          {open.length > 0 && revisit}
          <Button onClick={() => setStore({ tab: 'overview' })}>Is it ready?</Button>
        </>
      }
    >
      {change && (
        <Callout
          tone="accent"
          problem={{
            ...CHANGES[change],
            remedy: 'These figures are from before. Choose a case and press R to retry it.',
          }}
        />
      )}
      {missed && triggerRate.count === 0 && !isStatedFor(run.agent) && (
        <Callout tone="warn" problem={remarkText('nothing-loaded')}>
          <Button disabled={isBusy} onClick={invoke(missed.id)}>
            Invoke explicitly
          </Button>
        </Callout>
      )}
      <div className="stack">
        <dl className="figures">
          {figures.map(([name, figure, detail]) => (
            <div key={name} data-testid={name}>
              <dt>{name}</dt>
              <dd className="figure">{figure}</dd>
              <dd className="muted">{detail}</dd>
            </div>
          ))}
        </dl>
        <p className="muted">
          {isStatedFor(run.agent) && 'Every outcome is the tester’s word. '}
          The rates count every current attempt, repeats included.
          {notMeasured > 0 && ` They leave out ${counted(notMeasured, 'attempt')} that measured nothing.`}
          {summary.fieldCompleteness.of > 0 && ` Field completeness: ${rateLabel(summary.fieldCompleteness)}.`}
          {summary.stepAdherence.of > 0 && ` Step adherence: ${rateLabel(summary.stepAdherence)}.`}
        </p>
      </div>
      <CaseRows title="Failures" rows={rows.filter(({ status }) => status === 'fail')} />
      <CaseRows title="Blocked" rows={rows.filter(({ status }) => status === 'blocked')} />
      <CaseRows
        title="Passed against the suggestion"
        rows={rows.filter(({ status, review }) => status === 'pass' && review && disagrees(review))}
      />
      <CaseRows title="With no current review" rows={open} />
      <Reminders />
    </Page>
  )
}
