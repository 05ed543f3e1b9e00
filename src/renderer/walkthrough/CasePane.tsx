import type { ReactNode } from 'react'
import { GROUP_LABELS, groupOf, namesSkill } from '../../domain/case'
import { expectationLabel } from '../../domain/expectations'
import { judgeAttempt, type Judgement } from '../../domain/judgement'
import type { Attempt, Run, RunCase } from '../../domain/run'
import { isStale } from '../../domain/standing'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { Mark } from '../common/Mark'
import { useShortcuts } from '../common/use-shortcuts'
import { engine } from '../connection'
import { act, showDone, useStore } from '../store'
import { Happened } from './Happened'
import { NoteAndScore, Verdicts } from './ReviewControls'
import { useReview } from './use-review'

export const CHANGES = {
  skill: { message: 'The skill has been edited.', remedy: 'Results from before the edit may go stale.' },
  cases: { message: 'The case files have been edited.', remedy: 'The list follows when you next run a case.' },
}
const STALE = {
  message: 'This attempt is stale: the skill or the case has changed since.',
  remedy: 'It counts in no figure.',
}

interface Props {
  readonly run: Run
  readonly entry: RunCase
  readonly attempt: Attempt | undefined
  readonly isLive: boolean
  readonly change: keyof typeof CHANGES | null
  readonly earlierScore: number | undefined
  readonly onChooseAttempt: (id: string) => void
}

function Heading({
  run,
  entry,
  attempt,
  onChooseAttempt,
}: Pick<Props, 'run' | 'entry' | 'attempt' | 'onChooseAttempt'>): ReactNode {
  const { prompt, title, expectedResult, expect } = attempt?.case ?? entry.case
  const { source } = entry.case
  const group = groupOf(entry.case)
  return (
    <header className="stack">
      <div className="row wrap">
        <span className={`chip ${expect === 'trigger' ? 'accent' : 'plain'}`}>{GROUP_LABELS[expect]}</span>
        {group !== expect && <span className="chip warn">{GROUP_LABELS[group]}</span>}
        <span className="mono muted ellipsis">{source && `${source.file}:${source.line}`}</span>
      </div>
      <h1 className={prompt.length > 160 ? 'long' : ''} tabIndex={prompt.length > 160 ? 0 : undefined}>
        {prompt}
      </h1>
      {title && <p className="muted">{title}</p>}
      {expectedResult && <p className="muted">Expected: {expectedResult}</p>}
      {namesSkill(prompt, run.skillName) && (
        <p className="muted">It names the skill, so it stays out of the trigger rate.</p>
      )}
      {entry.attempts.length > 1 && (
        <div className="row wrap" role="group" aria-label="Attempts">
          {entry.attempts.map(({ id }, index) => (
            <Button
              key={id}
              className="small accent"
              aria-pressed={id === attempt?.id}
              onClick={() => onChooseAttempt(id)}
            >
              Attempt {index + 1}
            </Button>
          ))}
        </div>
      )}
    </header>
  )
}

function Expectations({
  entry,
  judgement,
}: {
  readonly entry: RunCase
  readonly judgement: Judgement | undefined
}): ReactNode {
  const rows = judgement?.expectations ?? entry.case.expectations.map((each) => ({ ...each, result: null, detail: '' }))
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

export function CasePane(props: Props): ReactNode {
  const { run, entry, attempt, isLive, change, earlierScore } = props
  const caseId = entry.case.id
  const isBusy = useStore((store) => store.busy > 0)
  const judgement = attempt && judgeAttempt(attempt)
  const review = useReview(entry, attempt, judgement)
  const isListed = entry.progress !== 'removed'

  const runCase = (): Promise<boolean> => act(() => engine.runCase(caseId))
  const skip = (): Promise<boolean> => act(() => engine.skipCase(caseId))
  const keep = (): Promise<boolean> =>
    act(() => engine.keepCase(caseId).then(() => showDone('Kept in the skill’s cases')))
  useShortcuts({
    enter: !isBusy && (attempt ? review.save : runCase),
    r: !isBusy && isListed && runCase,
    s: !isBusy && isListed && skip,
    k: !isBusy && !entry.case.source && keep,
  })

  return (
    <section className="case-pane" aria-label="Case">
      <div className="body">
        <Heading {...props} />
        {change && (
          <Callout tone="accent" problem={CHANGES[change]}>
            <Button shortcut="R" disabled={isBusy} onClick={() => void runCase()}>
              Retry here
            </Button>
          </Callout>
        )}
        {attempt && isStale(attempt, entry.case, run.revision) && <Callout tone="warn" problem={STALE} />}
        <Happened attempt={attempt} judgement={judgement} isLive={isLive} />
        <Expectations entry={entry} judgement={judgement} />
        {attempt && (
          <NoteAndScore review={review} isScored={attempt.case.expect !== 'no-trigger'} earlierScore={earlierScore} />
        )}
      </div>
      <footer className="stack">
        {attempt && <Verdicts review={review} />}
        <div className="row wrap">
          {attempt && (
            <Button shortcut="R" disabled={isBusy || !isListed} onClick={() => void runCase()}>
              Run again
            </Button>
          )}
          {entry.case.source ? (
            <Button shortcut="S" disabled={isBusy || !isListed} onClick={() => void skip()}>
              Skip
            </Button>
          ) : (
            <Button shortcut="K" disabled={isBusy} onClick={() => void keep()}>
              Keep
            </Button>
          )}
          <Button
            className="primary push"
            shortcut="Enter"
            disabled={isBusy || (attempt && !review.verdict)}
            onClick={attempt ? review.save : () => void runCase()}
          >
            {!attempt ? 'Run this case' : review.isOfLatest ? 'Save and next' : 'Save'}
          </Button>
        </div>
      </footer>
    </section>
  )
}
