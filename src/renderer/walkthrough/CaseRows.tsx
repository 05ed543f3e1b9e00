import type { ReactNode } from 'react'
import { judgeAttempt } from '../../domain/judge/judgement'
import type { Attempt } from '../../domain/model/run'
import type { Aside } from '../../domain/results/asides'
import { passesNeeded } from '../../domain/results/cell'
import type { Standing } from '../../domain/results/summary'
import { groupLabel } from '../../messages/case'
import { cellMarks, cellText, clearsText, quotedPrompt, statusLabel, whatFailed } from '../../messages/cell'
import { shortScore } from '../../messages/figures'
import { outcomeLabel } from '../../messages/outcome'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Mark } from '../common/Mark'
import { engine } from '../connection'
import { act, useStore } from '../store'

export interface Row extends Standing {
  readonly id: string
  readonly prompt: string
  readonly asides: readonly Aside[]
}

function whatHappened(attempt: Attempt): string {
  const judgement = judgeAttempt(attempt)
  const outcome = outcomeLabel(judgement.outcome ?? 'not-measured')
  return [...new Set([groupLabel(attempt.case.expect), outcome, ...whatFailed(judgement)])].join(' · ')
}

function AsideLine({ aside }: { readonly aside: Aside }): ReactNode {
  switch (aside.code) {
    case 'note':
      return <q className="muted">{aside.text}</q>
    case 'follow-up':
      return <span className="muted">{say('walk.follow-up', { text: quotedPrompt(aside.text) })}</span>
    case 'override':
      return (
        <span className="toned warn">
          {say('walk.override', { verdict: statusLabel(aside.verdict), suggested: statusLabel(aside.suggested) })}
        </span>
      )
    case 'no-outcome':
      return <span className="toned warn">{say('walk.no-outcome')}</span>
    default:
      return <span className="muted">{say(`walk.permission.${aside.code}`, { tool: aside.tool })}</span>
  }
}

function CaseRow({ id, prompt, status, isReviewed, attempt, cell, asides }: Row): ReactNode {
  const isBusy = useStore((store) => store.busy > 0)
  const failed = cell?.state === 'fail' ? cell : null
  const score = shortScore(cell?.score ?? null)
  const state = !isReviewed && statusLabel(failed ? 'unreviewed' : status)
  return (
    <div className="case-row">
      <button className="item row top" onClick={() => void act(() => engine.showCase(id))}>
        <Mark kind={status} />
        <span className="grow stack tight">
          <span className="ellipsis">{prompt}</span>
          {(isReviewed || failed) && attempt && <span className="muted">{whatHappened(attempt)}</span>}
          {asides.map((aside, index) => (
            <AsideLine key={index} aside={aside} />
          ))}
          {cell && (failed || cellMarks(cell).length > 0) && (
            <span>{say('walk.result', { result: cellText(cell), next: failed ? clearsText(failed) : '' })}</span>
          )}
        </span>
        <span className="muted">{[state, score && say('walk.scored', { score })].filter(Boolean).join(' · ')}</span>
      </button>
      {failed && passesNeeded(failed) !== null && (
        <Button className="small" disabled={isBusy} onClick={() => void act(() => engine.runCase(id))}>
          {say('walk.retry')}
        </Button>
      )}
    </div>
  )
}

export function CaseRows({ title, rows }: { readonly title: string; readonly rows: readonly Row[] }): ReactNode {
  if (rows.length === 0) return null
  return (
    <section className="stack" aria-label={title}>
      <h2>{title}</h2>
      <div className="card">
        {rows.map((row) => (
          <CaseRow key={row.id} {...row} />
        ))}
      </div>
    </section>
  )
}
