import { create } from 'zustand'
import type { Case } from '../../domain/model/case'
import type { CaseFields } from '../../domain/judge/case-fields'
import type { Drafts } from '../../domain/contract'
import { useStore } from '../store'

/** The id under which a case is edited before it is first saved. No file gives an id that is empty. */
export const NEW_CASE = ''

export interface Unsaved {
  /** The case as it was when the tester began. Null for a new one. */
  readonly seen: CaseFields | null
  readonly fields: CaseFields
}

/** The Cases screen's own state. It outlives a look at another case or screen, so that no typing is lost. */
interface State {
  readonly selectedId: string | null
  readonly unsaved: ReadonlyMap<string, Unsaved>
  readonly pasted: string
  /** Proposed by a model, and not saved anywhere. */
  readonly drafts: Drafts | null
  /** The places of the drafts that are ticked. */
  readonly accepted: readonly number[]
  readonly isDrafting: boolean
}

const EMPTY: State = { selectedId: null, unsaved: new Map(), pasted: '', drafts: null, accepted: [], isDrafting: false }

export const useCases = create<State>(() => EMPTY)
export const setCases = useCases.setState

useStore.subscribe(({ engine }, before) => {
  if (engine?.skill?.folder !== before.engine?.skill?.folder) setCases(EMPTY)
})

export function setUnsaved(id: string, edit: Unsaved | null): void {
  const unsaved = new Map(useCases.getState().unsaved)
  if (edit) unsaved.set(id, edit)
  else unsaved.delete(id)
  setCases({ unsaved })
}

/** After a save. A case with no id of its own gets a new one when its prompt changes. */
export function selectSaved(id: string, { prompt }: Pick<Case, 'prompt'>): void {
  const asking = useStore.getState().engine?.skill?.cases.filter((each) => each.prompt === prompt.trim()) ?? []
  setCases({ selectedId: (asking.find((each) => each.id === id) ?? asking.at(-1))?.id ?? null })
}
