import type { ReactNode } from 'react'
import type { Case } from '../../domain/model/case'
import { setCases, useCases } from './state'

interface Props {
  readonly cases: readonly Case[]
  readonly shownId: string | undefined
}

/** The way back to an edit that has no row: of a new case, or of one that has left its file. */
export function LooseEdits({ cases, shownId }: Props): ReactNode {
  const unsaved = useCases((state) => state.unsaved)
  return unsaved
    .filter(([id]) => id !== shownId && !cases.some((each) => each.id === id))
    .map(([id, { fields }]) => (
      <button key={id} className="row" onClick={() => setCases({ selectedId: id })}>
        <span className="link ellipsis">{fields.prompt || 'New case'}</span>
        <span className="chip warn">not saved</span>
      </button>
    ))
}
