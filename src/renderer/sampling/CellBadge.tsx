import './sampling.css'
import { Check, History, LoaderCircle, X, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { CellState } from '../../domain/results/cell'
import { statusLabel } from '../../messages/cell'
import { say } from '../../messages/say'

const ICONS: Partial<Record<CellState, LucideIcon>> = { pass: Check, fail: X, stale: History }

interface Props {
  readonly state: CellState
  readonly label: string
  readonly marks?: readonly string[]
  /** It does not count: it is out of scope, or of an earlier revision. */
  readonly isFaint?: boolean
  readonly isRunning?: boolean
}

/** How a cell looks, in every grid. */
export function CellBadge({ state, label, marks = [], isFaint, isRunning }: Props): ReactNode {
  const Icon = isRunning ? LoaderCircle : ICONS[state]
  const tone = isFaint ? 'plain' : state === 'stale' ? 'warn' : state
  return (
    <>
      <span className={ICONS[state] ? `row chip ${tone}` : 'row muted'}>
        {Icon && (
          <Icon
            className={isRunning ? 'spin' : ''}
            role="img"
            aria-label={isRunning ? say('sampling-screen.running') : statusLabel(state)}
          />
        )}
        {label}
      </span>
      {marks.length > 0 && <small className="muted">{marks.join(say('list.comma'))}</small>}
    </>
  )
}
