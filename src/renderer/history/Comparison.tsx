import { ArrowDown, ArrowUp } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { AGENT_NAMES } from '../../domain/model/agent'
import { revisionLabel } from '../../domain/model/skill'
import type { Cell } from '../../domain/results/cell'
import type { FigureChange, RunComparison } from '../../domain/results/comparison'
import { counted } from '../../messages/amounts'
import { cellLabel, cellMarks } from '../../messages/cell'
import { changesLabel, figureChangeText } from '../../messages/figures'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { Mark } from '../common/Mark'
import { Page } from '../common/Page'
import { dateTime } from '../common/format'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { setStore } from '../store'
import { Changes } from './Changes'

const KINDS = { regression: ['fail', 'Regression'], fix: ['pass', 'Fix'], unknown: ['plain', 'Not known'] } as const
const SHIFTS: Record<NonNullable<FigureChange['shift']>, ReactNode> = {
  same: <span className="muted">same</span>,
  noise: <span className="muted">within noise</span>,
  up: (
    <strong className="row">
      <ArrowUp /> higher
    </strong>
  ),
  down: (
    <strong className="row">
      <ArrowDown /> lower
    </strong>
  ),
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
        <Mark kind={state} /> {[cellLabel(side), ...cellMarks(side)].join(', ')}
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
    return [a, b].map(({ isCandidate }) => (isCandidate ? 'Candidate' : 'Own description'))
  return a.startedAt < b.startedAt ? ['Earlier', 'Later'] : ['Later', 'Earlier']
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
        <Table label="Cases that changed" head={['Case', ...sides, 'Change']}>
          {cases.map(({ prompt, agent, kind, before, after }, index) => (
            <tr key={index}>
              <th scope="row" className="ellipsis" title={prompt}>
                {prompt} <span className="muted">{AGENT_NAMES[agent]}</span>
              </th>
              <Side side={before} />
              <Side side={after} />
              <td>
                <span className={`chip ${KINDS[kind][0]}`}>{KINDS[kind][1]}</span>
              </td>
            </tr>
          ))}
        </Table>
      )}
      <Table label="Figures" head={['Figure', ...sides, 'Difference']}>
        {figures
          .map((each) => ({ ...figureChangeText(each), shift: each.shift }))
          .map(({ name, before, after, shift }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{before}</td>
              <td>{after}</td>
              <td>{shift && SHIFTS[shift]}</td>
            </tr>
          ))}
      </Table>
      <p className="muted">
        Over the {counted(shared, 'result')} of the same case in both runs
        {unshared > 0 && `, leaving out ${unshared} that only one has`}. Each figure is over the cases for which both
        have it.
      </p>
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
  const back = <Button onClick={onBack}>Back</Button>
  if (!comparison) {
    return (
      <Page width="wide" title="Comparing…" lead="" action={back}>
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
        .map(
          ({ startedAt, revision }, index) =>
            `${sideNames(runs)[index]}: ${dateTime(startedAt)} (${revisionLabel(revision)})`,
        )
        .join(' → ')}
      action={
        <>
          <Button onClick={() => setOrder([after, before])}>Swap sides</Button>
          {back}
        </>
      }
    >
      {changed.length > 1 ? (
        <Callout
          tone="warn"
          problem={{
            message: `More than one thing changed: ${changed.join(', ')}.`,
            remedy: 'No difference can be put down to one of them. Change one at a time.',
          }}
        />
      ) : (
        shared > 0 && (
          <p>
            {changed[0]
              ? `One thing changed: the ${changed[0]}.`
              : 'Nothing on record changed, so any difference is the model’s own variation.'}
          </p>
        )
      )}
      <div className="comparison">
        <Results comparison={comparison} />
        <Changes before={runs[0]?.revision.id ?? ''} after={runs[1]?.revision.id ?? ''} />
      </div>
    </Page>
  )
}
