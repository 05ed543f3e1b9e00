import { Ban, Check, Circle, CircleDot, CircleHelp, History, SkipForward, X, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { CellState } from '../../domain/results/cell'
import type { Status, Summary } from '../../domain/results/summary'
import { statusLabel } from '../../messages/cell'

type Kind = Status | CellState

export const TONES: Record<Kind, string> = {
  pass: 'pass',
  fail: 'fail',
  blocked: 'warn',
  'not-measured': 'warn',
  stale: 'plain',
  skipped: 'plain',
  unreviewed: 'accent',
  unvisited: 'plain',
  'not-judged': 'accent',
  observed: 'plain',
  'never-run': 'plain',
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
  'not-judged': CircleDot,
  observed: Circle,
  'never-run': Circle,
}

export function Mark({ kind }: { readonly kind: Kind }): ReactNode {
  const Icon = ICONS[kind]
  const label = statusLabel(kind)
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

export function ProgressBar({
  label,
  done,
  total,
}: { readonly label: string } & Record<'done' | 'total', number>): ReactNode {
  return (
    <div className="progress" role="progressbar" aria-label={label} aria-valuenow={done} aria-valuemax={total}>
      <div className="accent" style={{ width: `${(done / Math.max(1, total)) * 100}%` }} />
    </div>
  )
}
