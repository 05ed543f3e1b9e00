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
import { Mark, Progress } from '../common/Mark'
import { engine } from '../connection'
import { act, setStore } from '../store'

const show = (caseId: string | null): void => void act(() => engine.showCase(caseId))

function marksOf(cell: Cell): string {
  const marks = cellMarks(cell).join(', ')
  return marks && cell.isFlaky ? `${cellLabel(cell)} ${marks}` : marks
}

interface EntryProps extends Readonly<Record<'id' | 'prompt' | 'failure' | 'marks', string>> {
  readonly status: Status
  readonly score: number | null
  readonly isCurrent: boolean
}

/** It takes plain values, so that of thousands only those that changed are drawn again. */
const Entry = memo(function Entry({ id, prompt, failure, marks, status, score, isCurrent }: EntryProps): ReactNode {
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
            {decided.filter(({ status }) => status === 'pass').length} of {decided.length} passed
          </span>
        )}
      </h2>
      {rows.map(({ id, prompt, status, cell }) => (
        <Entry
          key={id}
          {...{ id, prompt, status }}
          failure={cell?.state === 'fail' ? `${cellText(cell)}. ${clearsText(cell)}` : ''}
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
    <nav className="case-list" aria-label="Cases" ref={list}>
      <header className="stack">
        <div className="row wrap">
          <strong>
            {summary.reviewed} of {summary.cases} reviewed
          </strong>
          {minutes !== null && <span className="muted">{minutes} min left</span>}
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
          label="No longer listed"
          entries={run.cases.filter(({ progress }) => progress === 'removed')}
        />
      </div>
      <footer>
        <button className="row entry" onClick={() => setStore({ dialog: 'try-prompt' })}>
          <Plus className="muted" />
          <span className="grow">Try a prompt</span>
          <kbd aria-hidden>T</kbd>
        </button>
        <button className="row entry" aria-current={run.currentCaseId === null} onClick={() => show(null)}>
          <Flag className="muted" />
          Summary
        </button>
      </footer>
    </nav>
  )
}
