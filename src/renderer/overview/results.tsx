import '../sampling/sampling.css'
import { Check, History, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { AGENT_NAMES } from '../../domain/model/agent'
import type { CaseStanding, Dated } from '../../domain/results/case-standing'
import type { Sampled } from '../../domain/results/digest'
import { Mark } from '../common/Mark'
import { setStore } from '../store'

const STALE = (
  <span className="row chip warn">
    <History /> stale
  </span>
)

function Opens({
  attemptIds,
  title,
  children,
}: Pick<Sampled, 'attemptIds'> & { title?: string | undefined; children: ReactNode }): ReactNode {
  return (
    <button
      className="row cell"
      title={title}
      disabled={attemptIds.length === 0}
      onClick={() => setStore({ dialog: { attemptIds } })}
    >
      {children}
    </button>
  )
}

/** Two testers' reviews stand side by side. */
export function TesterCell({ standing }: { readonly standing: CaseStanding | undefined }): ReactNode {
  if (!standing || standing.reviews.length === 0) return <span className="muted">not reviewed</span>
  const hasSeveral = new Set(standing.reviews.map(({ tester }) => tester)).size > 1
  return (
    <div className="row">
      {standing.reviews.map(({ tester, agent, verdict, score, stale, attemptIds }) => (
        <Opens
          key={agent + tester}
          attemptIds={attemptIds}
          title={`${tester ?? 'Not reviewed'}, on ${AGENT_NAMES[agent]}`}
        >
          {stale ? STALE : <Mark kind={tester ? verdict : 'unreviewed'} />}
          {!stale && score !== null && Number(score.toFixed(1))}
          {hasSeveral && <small className="muted">{tester}</small>}
        </Opens>
      ))}
    </div>
  )
}

export function SampledCell({ result }: { readonly result: Dated<Sampled> | undefined }): ReactNode {
  if (!result) return <span className="muted">never run</span>
  const { stale, verdict, label, attemptIds, reason } = result
  const Icon = verdict === 'pass' ? Check : X
  const current =
    verdict === 'not-measured' ? (
      <span className="row muted">{label}</span>
    ) : (
      <span className={`row chip ${verdict}`}>
        <Icon role="img" aria-label={verdict} /> {label}
      </span>
    )
  return (
    <Opens attemptIds={attemptIds} title={reason?.message}>
      {stale ? STALE : current}
    </Opens>
  )
}
