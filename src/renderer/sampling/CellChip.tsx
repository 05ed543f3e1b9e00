import type { ReactNode } from 'react'
import type { OpenSampling } from '../../domain/contract'
import type { Case } from '../../domain/model/case'
import { isNamedBy, type Column } from '../../domain/model/column'
import { asksNothing, verdictIn } from '../../domain/results/cell'
import { cellIn, haltOf, samplesIn, spareIn } from '../../domain/results/sampling'
import { cellLabel, cellMarks, cellReasons, statusLabel } from '../../messages/cell'
import { columnLabel } from '../../messages/column'
import { whyUnmade } from '../../messages/sampling'
import { say, words } from '../../messages/say'
import { setStore } from '../store'
import { CellBadge } from './CellBadge'

const VERDICTS = { pass: 'pass', fail: 'fail', 'not-measured': 'no-verdict' } as const

interface Props {
  readonly sampling: OpenSampling
  readonly snapshot: Case
  readonly column: Column
  readonly isStale: boolean
}

/** One case in one column. It opens its attempts. */
export function CellChip({ sampling, snapshot, column, isStale }: Props): ReactNode {
  const { progress, halts, plan } = sampling
  const cell = cellIn(sampling, snapshot, column)
  const { state, made } = cell
  const { samples: requested } = plan.sampling
  const isRunning =
    progress?.running.some((slot) => slot.caseId === snapshot.id && isNamedBy(column, slot.target)) ?? false
  const isDue = progress && made < requested && !haltOf(halts, column) && verdictIn(cell) === 'not-measured'
  const label = !isDue
    ? cellLabel(cell)
    : isRunning || made > 0
      ? say('sampling-screen.done-of', { count: made, of: requested })
      : say('sampling-screen.waiting')
  // The heading counts it as not judged, though its label only says what went wrong.
  const isOpen = !isDue && state === 'not-measured' && asksNothing(snapshot)
  const spare = spareIn(sampling, snapshot.id, column).length
  const spareMarks = spare > 0 ? [say('stopping.mark', { count: spare })] : []
  const marks = [
    ...cellMarks(cell),
    ...(isOpen ? [say('cell.not-judged')] : []),
    ...(isStale && made > 0 ? [say('cell.stale')] : []),
  ]
  const reasons = cell.reason || made + spare >= requested ? cellReasons(cell) : [whyUnmade(halts, column).message]
  return (
    <button
      className="row cell"
      aria-label={say('sampling-screen.result', {
        agent: columnLabel(column, plan.agents),
        details: [statusLabel(VERDICTS[verdictIn(cell)]), label, ...marks, ...spareMarks],
      })}
      title={
        isDue
          ? undefined
          : [...reasons.map(words), ...spareMarks, ...(spare > 0 ? [say('stopping.why')] : [])].join('\n')
      }
      disabled={samplesIn(sampling, snapshot.id, column).length === 0}
      onClick={() => setStore({ dialog: { caseId: snapshot.id, agent: column.agent, model: column.model } })}
    >
      <CellBadge {...{ state, label, marks, isRunning }} isFaint={isStale} />
      {spare > 0 && <small className="muted spare">{spareMarks}</small>}
    </button>
  )
}
