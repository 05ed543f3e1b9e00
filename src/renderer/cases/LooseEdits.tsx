import type { ReactNode } from 'react'
import type { Case } from '../../domain/model/case'
import { say } from '../../messages/say'
import { setCases, useCases } from './state'

interface Props {
  readonly cases: readonly Case[]
  readonly shownId: string | undefined
}

/** Links to unsaved edits that have no row: a new case, or one that is no longer in its file. */
export function LooseEdits({ cases, shownId }: Props): ReactNode {
  const unsaved = useCases((state) => state.unsaved)
  return unsaved
    .filter(([id]) => id !== shownId && !cases.some((each) => each.id === id))
    .map(([id, { fields }]) => (
      <button key={id} className="row" onClick={() => setCases({ selectedId: id })}>
        <span className="link ellipsis">{fields.prompt || say('cases-screen.new')}</span>
        <span className="chip warn">{say('cases-screen.not-saved')}</span>
      </button>
    ))
}
