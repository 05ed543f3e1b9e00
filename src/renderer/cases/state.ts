import { create } from 'zustand'
import type { Drafts, EngineState } from '../../domain/contract'
import type { CaseFields } from '../../domain/judge/case-fields'
import type { Case, Expect } from '../../domain/model/case'
import { parseJson } from '../../domain/model/json'
import type { Problem } from '../../domain/model/problem'
import { engine } from '../connection'
import { showProblem, useStore } from '../store'

/** The id under which a case is edited before it is first saved. No file gives an id that is empty. */
export const NEW_CASE = ''

export interface Unsaved {
  /** The case as it was when the tester began. Null for a new one. */
  readonly seen: CaseFields | null
  readonly fields: CaseFields
}

/** Unsaved work. The engine keeps it per skill, so that it survives a reload or opening another skill. */
interface Work {
  /** By case id. */
  readonly unsaved: readonly (readonly [string, Unsaved])[]
  /** In the boxes of a skill that has no cases yet. */
  readonly typed: Readonly<Record<Expect, string>>
  readonly pasted: { readonly text: string; readonly expect: Expect }
  /** Proposed by a model. */
  readonly drafts: Drafts | null
  /** The indexes of the drafts that are ticked. */
  readonly accepted: readonly number[]
  /** Why the last drafting gave none. */
  readonly failure: Problem | null
}

interface State extends Work {
  readonly selectedId: string | null
  /** The ids of the cases that are ticked, to be relabelled together. */
  readonly ticked: ReadonlySet<string>
}

export const NO_WORK: Work = {
  ...{ unsaved: [], drafts: null, accepted: [], failure: null },
  typed: { trigger: '', 'no-trigger': '', unspecified: '' },
  pasted: { text: '', expect: 'trigger' },
}
const EMPTY: State = { ...NO_WORK, selectedId: null, ticked: new Set() }

export const useCases = create<State>(() => EMPTY)
export const setCases: (change: Partial<Omit<State, keyof Work>>) => void = useCases.setState

const openFolder = (): string | undefined => useStore.getState().engine?.skill?.folder

/** Every change goes to the engine at once. */
export function keepWork<Part extends keyof Work>(part: Part, value: Work[Part]): void {
  const [folder, json] = [openFolder(), JSON.stringify(value)]
  useCases.setState({ [part]: value })
  if (folder) engine.keepCaseWork(folder, part, json === JSON.stringify(NO_WORK[part]) ? null : json).catch(showProblem)
}

/** Keeps anything typed while the stored work was loading, since that is newer. */
async function loadWork(folder: string, parts: readonly (keyof Work)[]): Promise<void> {
  const asked = useCases.getState()
  const kept = await engine.readCaseWork(folder)
  if (folder !== openFolder()) return
  const loaded = parts.filter((part) => useCases.getState()[part] === asked[part])
  useCases.setState(Object.fromEntries(loaded.map((part) => [part, parseJson(kept[part] ?? '') ?? NO_WORK[part]])))
  const { selectedId, unsaved } = useCases.getState()
  setCases({ selectedId: selectedId ?? unsaved[0]?.[0] ?? null })
}

function follow(now: EngineState | null, before: EngineState | null): void {
  const folder = now?.skill?.folder
  const isAnother = folder !== before?.skill?.folder
  if (isAnother) useCases.setState(EMPTY)
  if (!folder) return
  if (isAnother) loadWork(folder, Object.keys(NO_WORK) as (keyof Work)[]).catch(showProblem)
  else if (before?.asking?.folder === folder && now.asking?.folder !== folder)
    loadWork(folder, ['drafts', 'accepted', 'failure']).catch(showProblem)
}

// This may be loaded with its screen, long after the skill.
follow(useStore.getState().engine, null)
useStore.subscribe(({ engine: now }, { engine: before }) => follow(now, before))

export function useUnsaved(id: string | null): Unsaved | undefined {
  return useCases(({ unsaved }) => unsaved.find(([own]) => own === id)?.[1])
}

export function setUnsaved(id: string, edit: Unsaved | null): void {
  const others = useCases.getState().unsaved.filter(([own]) => own !== id)
  keepWork('unsaved', edit ? [...others, [id, edit]] : others)
}

/** After a save. A case with no id of its own gets a new one when its prompt changes. */
export function selectSaved(id: string, { prompt }: Pick<Case, 'prompt'>): void {
  const asking = useStore.getState().engine?.skill?.cases.filter((each) => each.prompt === prompt.trim()) ?? []
  setCases({ selectedId: (asking.find((each) => each.id === id) ?? asking.at(-1))?.id ?? null })
}

export function setTicked(cases: readonly Case[], isTicked: boolean): void {
  const ticked = new Set(useCases.getState().ticked)
  for (const { id } of cases) ticked[isTicked ? 'add' : 'delete'](id)
  setCases({ ticked })
}
