import { Flag, Plus } from 'lucide-react'
import { memo, useEffect, useRef, type ReactNode } from 'react'
import { groupOf, GROUPS } from '../../domain/model/case'
import type { Run, RunCase } from '../../domain/model/run'
import type { Cell } from '../../domain/results/cell'
import { standingIn, summarise, type Status } from '../../domain/results/summary'
import { minutesLeft } from '../../domain/results/walking'
import { groupLabel } from '../../messages/case'
import { cellLabel, cellMarks, cellText, clearsText } from '../../messages/cell'
import { shortScore } from '../../messages/figures'
import { say } from '../../messages/say'
import { Mark, Progress } from '../common/Mark'
import { useLanguage } from '../common/language'
import { engine } from '../connection'
import { act, setStore } from '../store'

const show = (caseId: string | null): void => void act(() => engine.showCase(caseId))

function marksOf(cell: Cell): string {
  const marks = cellMarks(cell).join(say('list.comma'))
  return marks && cell.isFlaky ? `${cellLabel(cell)} ${marks}` : marks
}

interface EntryProps extends Readonly<Record<'id' | 'prompt' | 'failure' | 'marks', string>> {
  readonly status: Status
  readonly score: number | null
  readonly isCurrent: boolean
}

/** It takes plain values, so that of thousands only those that changed are drawn again. */
const Entry = memo(function Entry({ id, prompt, failure, marks, status, score, isCurrent }: EntryProps): ReactNode {
  useLanguage()
  return (
    <button
      className="row entry"
      title={failure ? `${prompt}\n${failure}` : prompt}
      aria-current={isCurrent}
      onClick={() => show(id)}
    >
      <Mark kind={status} />
      <span className="ellipsis grow">{prompt}</span>
      {marks && <span className="chip warn ellipsis marks">{marks}</span>}
      <span className="muted">{shortScore(score)}</span>
    </button>
  )
})

function CaseGroup({
  run,
  label,
  entries,
}: {
  readonly run: Run
  readonly label: string
  readonly entries: RunCase[]
}): ReactNode {
  if (entries.length === 0) return null
  const rows = entries.map((entry) => ({ ...entry.case, ...standingIn(run, entry) }))
  const decided = rows.filter(({ isReviewed, status }) => isReviewed || status === 'fail')
  return (
    <section>
      <h2 className="row wrap">
        {label}
        {decided.length > 0 && (
          <span>
            {say('walk.list.passed', {
              passed: decided.filter(({ status }) => status === 'pass').length,
              of: decided.length,
            })}
          </span>
        )}
      </h2>
      {rows.map(({ id, prompt, status, cell }) => (
        <Entry
          key={id}
          {...{ id, prompt, status }}
          failure={cell?.state === 'fail' ? say('walk.result', { result: cellText(cell), next: clearsText(cell) }) : ''}
          marks={cell ? marksOf(cell) : ''}
          score={cell?.score ?? null}
          isCurrent={id === run.currentCaseId}
        />
      ))}
    </section>
  )
}

export function CaseList({ run }: { readonly run: Run }): ReactNode {
  const summary = summarise(run)
  const minutes = minutesLeft(run)
  const list = useRef<HTMLElement>(null)
  useEffect(() => {
    list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' })
  }, [run.currentCaseId])
  const active = run.cases.filter(({ progress }) => progress !== 'removed')

  return (
    <nav className="case-list" aria-label={say('screen.cases')} ref={list}>
      <header className="stack">
        <div className="row wrap">
          <strong>{say('walk.list.reviewed', { reviewed: summary.reviewed, of: summary.cases })}</strong>
          {minutes !== null && <span className="muted">{say('unit.minutes-left', { count: minutes })}</span>}
        </div>
        <Progress summary={summary} />
      </header>
      <div className="groups">
        {GROUPS.map((group) => (
          <CaseGroup
            key={group}
            run={run}
            label={groupLabel(group)}
            entries={active.filter((entry) => groupOf(entry.case) === group)}
          />
        ))}
        <CaseGroup
          run={run}
          label={say('walk.list.removed')}
          entries={run.cases.filter(({ progress }) => progress === 'removed')}
        />
      </div>
      <footer>
        <button className="row entry" onClick={() => setStore({ dialog: 'try-prompt' })}>
          <Plus className="muted" />
          <span className="grow">{say('walk.try')}</span>
          <kbd aria-hidden>T</kbd>
        </button>
        <button className="row entry" aria-current={run.currentCaseId === null} onClick={() => show(null)}>
          <Flag className="muted" />
          {say('walk.summary')}
        </button>
      </footer>
    </nav>
  )
}
