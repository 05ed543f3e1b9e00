import { Ban, Check, Circle, CircleDot, CircleHelp, History, SkipForward, X, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Result } from '../../domain/model/expectation'
import { STATUS_LABELS, type Status } from '../../domain/results/standing'
import type { Summary } from '../../domain/results/summary'

type Kind = Status | Result

export const TONES: Record<Kind, string> = {
  pass: 'pass',
  fail: 'fail',
  blocked: 'warn',
  'not-measured': 'warn',
  stale: 'plain',
  skipped: 'plain',
  unreviewed: 'accent',
  unvisited: 'plain',
}
const ICONS: Record<Kind, LucideIcon> = {
  pass: Check,
  fail: X,
  blocked: Ban,
  'not-measured': CircleHelp,
  stale: History,
  skipped: SkipForward,
  unreviewed: CircleDot,
  unvisited: Circle,
}

export function Mark({ kind }: { readonly kind: Kind }): ReactNode {
  const Icon = ICONS[kind]
  const label = kind === 'not-measured' ? 'Not measured' : STATUS_LABELS[kind]
  return (
    <Icon className={`toned ${TONES[kind]}`} role="img" aria-label={label}>
      <title>{label}</title>
    </Icon>
  )
}

export function Progress({ summary: { statuses, cases } }: { readonly summary: Summary }): ReactNode {
  return (
    <div className="progress" aria-hidden>
      {(['pass', 'fail', 'blocked'] as const).map(
        (status) =>
          statuses[status] > 0 && (
            <div key={status} className={TONES[status]} style={{ width: `${(statuses[status] / cases) * 100}%` }} />
          ),
      )}
    </div>
  )
}
