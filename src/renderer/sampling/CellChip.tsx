import './sampling.css'
import { Check, History, LoaderCircle, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { OpenSampling } from '../../domain/contract'
import { AGENT_NAMES, type AgentId } from '../../domain/model/agent'
import type { Case } from '../../domain/model/case'
import { cellLabel } from '../../domain/results/cell-label'
import { cellOf, samplesIn } from '../../domain/results/sampling'
import { setStore } from '../store'

const VERDICTS = { pass: 'Pass', fail: 'Fail', 'not-measured': 'No verdict' }

interface Props {
  readonly sampling: OpenSampling
  readonly snapshot: Case
  readonly agent: AgentId
  readonly isStale: boolean
}

/** One case on one agent. It opens its attempts. */
export function CellChip({ sampling, snapshot, agent, isStale }: Props): ReactNode {
  const { progress, halts } = sampling
  const cell = cellOf(sampling, snapshot, agent)
  const { verdict, samples, requested, isJudged, isFlaky, reason } = cell
  const isRunning = progress?.running.some((slot) => slot.caseId === snapshot.id && slot.agent === agent)
  const isDue = progress && samples.length < requested && !halts.some((halt) => !halt.agent || halt.agent === agent)
  const isOpen = verdict === 'not-measured'
  const label =
    isOpen && isDue
      ? isRunning || samples.length > 0
        ? `${samples.length} of ${requested} made`
        : 'waiting'
      : cellLabel(cell)
  const Icon = isRunning ? LoaderCircle : isOpen ? null : isStale ? History : verdict === 'pass' ? Check : X
  const notes = [
    !isJudged && !isDue && 'not judged',
    isFlaky && 'flaky',
    isStale && samples.length > 0 && 'stale',
  ].filter(Boolean)
  return (
    <button
      className="row cell"
      aria-label={`${AGENT_NAMES[agent]}: ${[VERDICTS[verdict], label, ...notes].join(', ')}`}
      title={isDue ? undefined : reason?.message}
      disabled={samplesIn(sampling, snapshot.id, agent).length === 0}
      onClick={() => setStore({ dialog: { caseId: snapshot.id, agent } })}
    >
      <span className={isOpen ? 'row muted' : `row chip ${isStale ? 'plain' : verdict}`}>
        {Icon && <Icon className={isRunning ? 'spin' : ''} />}
        {label}
      </span>
      {notes.length > 0 && <small className="muted">{notes.at(-1)}</small>}
    </button>
  )
}
