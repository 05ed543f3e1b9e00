import type { ReactNode } from 'react'
import type { OpenSampling } from '../../domain/contract'
import { AGENT_NAMES, type AgentId } from '../../domain/model/agent'
import type { Case } from '../../domain/model/case'
import { asksNothing, verdictIn } from '../../domain/results/cell'
import { cellIn, haltOf, samplesIn } from '../../domain/results/sampling'
import { cellLabel, cellMarks, cellReasons, statusLabel } from '../../messages/cell'
import { whyUnmade } from '../../messages/sampling'
import { say, words } from '../../messages/say'
import { setStore } from '../store'
import { CellBadge } from './CellBadge'

const VERDICTS = { pass: 'pass', fail: 'fail', 'not-measured': 'no-verdict' } as const

interface Props {
  readonly sampling: OpenSampling
  readonly snapshot: Case
  readonly agent: AgentId
  readonly isStale: boolean
}

/** One case on one agent. It opens its attempts. */
export function CellChip({ sampling, snapshot, agent, isStale }: Props): ReactNode {
  const { progress, halts, plan } = sampling
  const cell = cellIn(sampling, snapshot, agent)
  const { state, made } = cell
  const { samples: requested } = plan.sampling
  const isRunning = progress?.running.some((slot) => slot.caseId === snapshot.id && slot.agent === agent) ?? false
  const isDue = progress && made < requested && !haltOf(halts, agent) && verdictIn(cell) === 'not-measured'
  const label = !isDue
    ? cellLabel(cell)
    : isRunning || made > 0
      ? say('sampling-screen.done-of', { count: made, of: requested })
      : say('sampling-screen.waiting')
  // The heading counts it as not judged, though its label only says what went wrong.
  const isOpen = !isDue && state === 'not-measured' && asksNothing(snapshot)
  const marks = [
    ...cellMarks(cell),
    ...(isOpen ? [say('cell.not-judged')] : []),
    ...(isStale && made > 0 ? [say('cell.stale')] : []),
  ]
  const reasons = cell.reason || made >= requested ? cellReasons(cell) : [whyUnmade(halts, agent).message]
  return (
    <button
      className="row cell"
      aria-label={say('sampling-screen.result', {
        agent: AGENT_NAMES[agent],
        details: [statusLabel(VERDICTS[verdictIn(cell)]), label, ...marks],
      })}
      title={isDue ? undefined : reasons.map(words).join('\n')}
      disabled={samplesIn(sampling, snapshot.id, agent).length === 0}
      onClick={() => setStore({ dialog: { caseId: snapshot.id, agent } })}
    >
      <CellBadge {...{ state, label, marks, isRunning }} isFaint={isStale} />
    </button>
  )
}
