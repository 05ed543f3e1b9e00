import '../sampling/sampling.css'
import type { ComponentProps, ReactNode } from 'react'
import type { Outdated } from '../../domain/results/cell'
import { isCounted, type ScopedCell } from '../../domain/results/gaps'
import type { CaseResult } from '../../domain/results/results'
import { reviewStatus } from '../../domain/results/selections'
import { cellLabel, cellMarks, cellReasons, clearsText, statusLabel } from '../../messages/cell'
import { shortScore } from '../../messages/figures'
import { say } from '../../messages/say'
import { Mark } from '../common/Mark'
import { CellBadge } from '../sampling/CellBadge'
import { setStore } from '../store'

const idsOf = (attempt: Outdated | undefined): string[] => (attempt && !attempt.isShared ? [attempt.id] : [])

function Opens({
  attemptIds,
  ...rest
}: { readonly attemptIds: readonly string[] } & ComponentProps<'button'>): ReactNode {
  return (
    <button
      className="row cell"
      disabled={attemptIds.length === 0}
      onClick={() => setStore({ dialog: { attemptIds } })}
      {...rest}
    />
  )
}

/** The testers' verdict on a case, over the targets in scope. */
export function TesterCell({ result }: { readonly result: CaseResult | undefined }): ReactNode {
  const status = result ? reviewStatus(result) : 'unreviewed'
  if (!result || status === 'unreviewed') return <span className="muted">{say('overview.not-reviewed')}</span>
  const cells = result.cells.filter((cell) => isCounted(cell) && cell.opinions.length > 0)
  const opinions = cells.flatMap((cell) => cell.opinions)
  const said = new Set(
    opinions.map(({ tester, verdict }) =>
      say('overview.tester-verdict', { tester, verdict: statusLabel(verdict ?? 'no-verdict') }),
    ),
  )
  const testers = new Set(opinions.map(({ tester }) => tester)).size
  const stale = result.cells.flatMap(({ outdated }) => idsOf(outdated.reviewed))
  return (
    <Opens
      attemptIds={status === 'stale' ? stale : cells.flatMap(({ attemptIds }) => attemptIds)}
      title={[...said].join('\n')}
    >
      {status === 'stale' ? <CellBadge state="stale" label={say('cell.stale')} /> : <Mark kind={status} />}
      {shortScore(result.score)}
      {testers > 1 && <small className="muted">{say('overview.testers', { count: testers })}</small>}
    </Opens>
  )
}

export function ResultCell({ cell }: { readonly cell: ScopedCell | undefined }): ReactNode {
  if (!cell) return <span className="muted">{say('cell.never-run')}</span>
  const { state, attemptIds, outdated, scope } = cell
  const marks =
    state === 'stale' && outdated.failed?.id === outdated.any?.id ? [say('overview.had-failed')] : cellMarks(cell)
  return (
    <Opens
      attemptIds={state === 'stale' ? idsOf(outdated.any) : attemptIds}
      title={[...cellReasons(cell), ...(state === 'fail' && scope !== 'out' ? [clearsText(cell)] : [])].join('\n')}
    >
      <CellBadge {...{ state, marks }} label={cellLabel(cell)} isFaint={scope === 'out'} />
    </Opens>
  )
}
