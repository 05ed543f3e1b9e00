import type { ReactNode } from 'react'
import { isMiss, judgeAttempt } from '../../domain/judge/judgement'
import { AGENT_NAMES, isStatedFor } from '../../domain/model/agent'
import { disagrees } from '../../domain/model/review'
import type { Run } from '../../domain/model/run'
import { revisionLabel } from '../../domain/model/skill'
import { asidesOf } from '../../domain/results/asides'
import { activeCases, standingIn, standingsOf, summarise } from '../../domain/results/summary'
import type { Edit } from '../../domain/results/walking'
import { counted } from '../../messages/amounts'
import { cellMarks } from '../../messages/cell'
import { meanLabel, percent, rateLabel } from '../../messages/figures'
import { remarkText } from '../../messages/sampling'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { Page } from '../common/Page'
import { dateTime } from '../common/format'
import { engine } from '../connection'
import { StandingFailures } from '../overview/StandingFailures'
import { Reminders } from '../scripts/Reminders'
import { act, setStore, useStore } from '../store'
import { CaseRows, type Row } from './CaseRows'
import { Edited } from './Edited'

export function Summary({ run, change }: { readonly run: Run; readonly change: Edit | null }): ReactNode {
  const summary = summarise(run)
  const { statuses, triggerRate, falseTriggerRate, meanScore, notMeasured } = summary
  const isBusy = useStore((store) => store.busy > 0)
  const rows = activeCases(run).map((entry): Row => {
    const standing = standingIn(run, entry)
    return { ...standing, id: entry.case.id, prompt: entry.case.prompt, asides: standing.current.flatMap(asidesOf) }
  })
  const open = rows.filter(({ isReviewed }) => !isReviewed)
  const passed = rows.filter(({ status }) => status === 'pass')
  const isOverridden = ({ review }: Row): boolean => review !== null && disagrees(review)
  const isNotable = ({ asides, cell }: Row): boolean =>
    asides.length > 0 || (cell !== null && cellMarks(cell).length > 0)
  const figures = [
    ['Trigger rate', percent(triggerRate), `${triggerRate.count} of ${counted(triggerRate.of, 'attempt')}`],
    [
      'False-trigger rate',
      percent(falseTriggerRate),
      `${falseTriggerRate.count} of ${counted(falseTriggerRate.of, 'attempt')}`,
    ],
    ['Mean score', meanLabel(meanScore), counted(meanScore.of, 'case')],
    ['Failures', statuses.fail, `of ${counted(summary.cases, 'case')}`],
  ] as const
  const missed = rows.find(
    ({ attempt, status }) => attempt && status !== 'stale' && isMiss(attempt, judgeAttempt(attempt)),
  )
  const invoke = (id: string) => () =>
    void act(() => engine.showCase(id).then(() => engine.explainCase(id, 'explicit')))
  const revisit = (): Promise<boolean> => act(() => engine.revisitCases())

  return (
    <Page
      title={`${statuses.pass} of ${counted(summary.cases, 'case')} passed${run.finishedAt ? '' : ' so far'}`}
      lead={`${AGENT_NAMES[run.agent]} · ${revisionLabel(run.revision)} · ${dateTime(run.startedAt)}`}
      action={
        <>
          {open.length > 0 && (
            <Button className="primary" disabled={isBusy} onClick={() => void revisit()}>
              Walk the {counted(open.length, 'case')} left
            </Button>
          )}
          {run.finishedAt && <Button onClick={() => void act(() => engine.closeRun())}>New walkthrough…</Button>}
          <Button onClick={() => setStore({ tab: 'overview' })}>Is it ready?</Button>
        </>
      }
    >
      {change && <Edited {...{ run, change }} then="The cases that need it are then sent again." onGoOn={revisit} />}
      <StandingFailures run={standingsOf(run).results} />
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
      <CaseRows title="Passed against the suggestion" rows={passed.filter(isOverridden)} />
      <CaseRows title="Passed, and worth a look" rows={passed.filter((row) => !isOverridden(row) && isNotable(row))} />
      <CaseRows title="With no current review" rows={open.filter(({ status }) => status !== 'fail')} />
      <Reminders />
    </Page>
  )
}
