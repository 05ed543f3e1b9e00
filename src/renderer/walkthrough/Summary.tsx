import type { ReactNode } from 'react'
import { isMiss, judgeAttempt } from '../../domain/judge/judgement'
import { isStatedFor } from '../../domain/model/agent'
import { disagrees } from '../../domain/model/review'
import type { Run } from '../../domain/model/run'
import { revisionLabel } from '../../domain/model/skill'
import { asidesOf } from '../../domain/results/asides'
import { activeCases, standingIn, standingsOf, summarise } from '../../domain/results/summary'
import type { Edit } from '../../domain/results/walking'
import { agentLabel } from '../../messages/agent'
import { cellMarks } from '../../messages/cell'
import { meanLabel, percent, rateLabel } from '../../messages/figures'
import { phrase, sentences } from '../../messages/phrase'
import { remarkText } from '../../messages/sampling'
import { say, words } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { Page } from '../common/Page'
import { dateTime } from '../common/format'
import { engine } from '../connection'
import { StandingFailures } from '../overview/StandingFailures'
import { ManualTests } from '../scripts/ManualTests'
import { act, setStore, useStore } from '../store'
import { CaseRows, type Row } from './CaseRows'
import { Edited } from './Edited'
import { RememberedPermissions } from './Permissions'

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
    [say('walk.trigger-rate'), percent(triggerRate), say('walk.of-attempts', triggerRate)],
    [say('walk.false-trigger-rate'), percent(falseTriggerRate), say('walk.of-attempts', falseTriggerRate)],
    [say('walk.mean-score'), meanLabel(meanScore), say('walk.cases', { count: meanScore.of })],
    [say('walk.failures'), statuses.fail, say('walk.of-cases', { count: summary.cases })],
  ] as const
  const { fieldCompleteness, stepAdherence } = summary
  const aboutFigures = sentences(
    isStatedFor(run.agent) && phrase('shell.run.reported'),
    phrase('walk.rates'),
    notMeasured > 0 && phrase('walk.rates.left-out', { count: notMeasured }),
    fieldCompleteness.of > 0 && phrase('walk.rates.fields', { rate: rateLabel(fieldCompleteness) }),
    stepAdherence.of > 0 && phrase('walk.rates.steps', { rate: rateLabel(stepAdherence) }),
  )
  const missed = rows.find(
    ({ attempt, status }) => attempt && status !== 'stale' && isMiss(attempt, judgeAttempt(attempt)),
  )
  const invoke = (id: string) => () =>
    void act(() => engine.showCase(id).then(() => engine.explainCase(id, 'explicit')))
  const revisit = (): Promise<boolean> => act(() => engine.revisitCases())

  return (
    <Page
      title={say(run.finishedAt ? 'walk.passed' : 'walk.passed-so-far', { passed: statuses.pass, of: summary.cases })}
      lead={`${agentLabel(run.agent)} · ${revisionLabel(run.revision)} · ${dateTime(run.startedAt)}`}
      action={
        <>
          {open.length > 0 && (
            <Button className="primary" disabled={isBusy} onClick={() => void revisit()}>
              {say('walk.revisit', { count: open.length })}
            </Button>
          )}
          {run.finishedAt && (
            <Button onClick={() => void act(() => engine.closeRun())}>{say('palette.new-walkthrough')}</Button>
          )}
          <Button onClick={() => setStore({ tab: 'overview' })}>{say('walk.ready')}</Button>
        </>
      }
    >
      {change && <Edited {...{ run, change }} then="cases" onGoOn={revisit} />}
      <StandingFailures run={standingsOf(run).results} />
      {missed && triggerRate.count === 0 && !isStatedFor(run.agent) && (
        <Callout tone="warn" problem={remarkText('nothing-loaded')}>
          <Button disabled={isBusy} onClick={invoke(missed.id)}>
            {say('walk.explicit')}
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
        <p className="muted">{words(aboutFigures)}</p>
      </div>
      <CaseRows title={say('walk.failures')} rows={rows.filter(({ status }) => status === 'fail')} />
      <CaseRows title={say('keys.blocked')} rows={rows.filter(({ status }) => status === 'blocked')} />
      <CaseRows title={say('walk.overridden')} rows={passed.filter(isOverridden)} />
      <CaseRows title={say('walk.notable')} rows={passed.filter((row) => !isOverridden(row) && isNotable(row))} />
      <CaseRows title={say('walk.unreviewed')} rows={open.filter(({ status }) => status !== 'fail')} />
      <RememberedPermissions run={run} />
      <ManualTests />
    </Page>
  )
}
