import { ArrowDown, ArrowUp } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { revisionLabel } from '../../domain/model/skill'
import type { Cell } from '../../domain/results/cell'
import type { FigureChange, RunComparison } from '../../domain/results/comparison'
import { columnPhrase } from '../../messages/column'
import { cellLabel, cellMarks } from '../../messages/cell'
import { changesLabel, figureChangeText } from '../../messages/figures'
import { problem } from '../../messages/phrase'
import { say, words } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { Mark } from '../common/Mark'
import { Page } from '../common/Page'
import { dateTime } from '../common/format'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { setStore } from '../store'
import { Changes } from './Changes'

const TONES = { regression: 'fail', fix: 'pass', unknown: 'plain' } as const

function Shift({ shift }: { readonly shift: NonNullable<FigureChange['shift']> }): ReactNode {
  const label = say(`history.shift.${shift}`)
  if (shift === 'same' || shift === 'noise') return <span className="muted">{label}</span>
  return (
    <strong className="row">
      {shift === 'up' ? <ArrowUp /> : <ArrowDown />} {label}
    </strong>
  )
}

function Side({ side }: { readonly side: Cell }): ReactNode {
  const { state, attemptIds } = side
  return (
    <td>
      <button
        className="row cell link"
        disabled={attemptIds.length === 0}
        onClick={() => setStore({ dialog: { attemptIds } })}
      >
        <Mark kind={state} /> {[cellLabel(side), ...cellMarks(side)].join(say('list.comma'))}
      </button>
    </td>
  )
}

function Table({ label, head, children }: { label: string; head: readonly string[]; children: ReactNode }): ReactNode {
  return (
    <div className="card table">
      <table className="grid" aria-label={label}>
        <thead>
          <tr>
            {head.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  )
}

/** A candidate is set against the current description, whichever was sampled first. */
function sideNames([a, b]: RunComparison['runs']): string[] {
  if (!a || !b) return []
  if (a.isCandidate !== b.isCandidate)
    return [a, b].map(({ isCandidate }) => (isCandidate ? say('history.new-description') : say('history.compare.own')))
  return a.startedAt < b.startedAt
    ? [say('history.compare.earlier'), say('history.compare.later')]
    : [say('history.compare.later'), say('history.compare.earlier')]
}

function Results({
  comparison: { runs, cases, figures, shared, unshared },
}: {
  readonly comparison: RunComparison
}): ReactNode {
  const sides = sideNames(runs)
  return (
    <div className="stack loose">
      {cases.length > 0 && (
        <Table
          label={say('history.compare.cases')}
          head={[say('common.case'), ...sides, say('history.compare.change')]}
        >
          {cases.map(({ prompt, kind, before, after, ...name }, index) => (
            <tr key={index}>
              <th scope="row" className="ellipsis" title={prompt}>
                {prompt} <span className="muted">{words(columnPhrase(name))}</span>
              </th>
              <Side side={before} />
              <Side side={after} />
              <td>
                <span className={`chip ${TONES[kind]}`}>{say(`history.case-change.${kind}`)}</span>
              </td>
            </tr>
          ))}
        </Table>
      )}
      <Table
        label={say('history.compare.figures')}
        head={[say('history.compare.figure'), ...sides, say('history.compare.difference')]}
      >
        {figures
          .map((each) => ({ ...figureChangeText(each), shift: each.shift }))
          .map(({ name, before, after, shift }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{before}</td>
              <td>{after}</td>
              <td>{shift && <Shift shift={shift} />}</td>
            </tr>
          ))}
      </Table>
      <p className="muted">{say('history.compare.scope', { shared, unshared })}</p>
    </div>
  )
}

interface Props {
  readonly before: string
  readonly after: string
  readonly onBack: () => void
}

export function Comparison({ onBack, ...given }: Props): ReactNode {
  const [[before, after], setOrder] = useState<readonly [string, string]>([given.before, given.after])
  const comparison = useAnswer(['compareRuns', before, after], () => engine.compareRuns(before, after))
  const back = <Button onClick={onBack}>{say('common.back')}</Button>
  if (!comparison) {
    return (
      <Page width="wide" title={say('history.compare.busy')} lead="" action={back}>
        {null}
      </Page>
    )
  }
  const { runs, shared } = comparison
  const changed = comparison.changed.map((name) => say(`changed.${name}`))
  return (
    <Page
      width="wide"
      title={changesLabel(comparison)}
      lead={runs
        .map(({ startedAt, revision }, index) =>
          say('history.compare.side', {
            side: sideNames(runs)[index],
            date: dateTime(startedAt),
            version: revisionLabel(revision),
          }),
        )
        .join(' → ')}
      action={
        <>
          <Button onClick={() => setOrder([after, before])}>{say('history.compare.swap')}</Button>
          {back}
        </>
      }
    >
      {changed.length > 1 ? (
        <Callout tone="warn" problem={problem('history.compare.several', { changes: changed })} />
      ) : (
        shared > 0 && (
          <p>{changed[0] ? say('history.compare.one', { change: changed[0] }) : say('history.compare.nothing')}</p>
        )
      )}
      <div className="comparison">
        <Results comparison={comparison} />
        <Changes before={runs[0]?.revision.id ?? ''} after={runs[1]?.revision.id ?? ''} />
      </div>
    </Page>
  )
}
