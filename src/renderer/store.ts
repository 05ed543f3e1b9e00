import { create } from 'zustand'
import type { AgentStatus, EngineState, Fit } from '../domain/contract'
import type { Extent } from '../domain/contract/calls'
import type { ScreenId } from '../domain/contract/desktop'
import type { CliAgentId } from '../domain/model/agent'
import type { Wording } from '../domain/model/phrase'
import type { AgentChoice } from '../domain/model/plan'
import type { Problem } from '../domain/model/problem'
import type { Attempt, RunCase } from '../domain/model/run'
import type { ListedScriptCase } from '../domain/model/script-case'
import type { Column } from '../domain/model/column'
import type { Slot } from '../domain/results/digest'
import { problemOf } from '../messages/problem'
import { holdControl } from './common/once'

export type Tab = ScreenId

export type Notice =
  | { readonly kind: 'problem'; readonly problem: Problem }
  | { readonly kind: 'done'; readonly text: Wording; readonly stays: boolean }

export type CellAddress = Column & Pick<Slot, 'caseId'>

export interface SelfTestOpening {
  readonly selfTestOf: AgentChoice & { readonly agent: CliAgentId }
  /** The dialog that it was opened from, which comes back after it. */
  readonly over: Store['dialog']
}

interface Store {
  /** The engine's state, as last heard. Null until it first answers. */
  readonly engine: EngineState | null
  /** Why there is no engine to talk to. */
  readonly outage: Problem | null
  readonly agents: readonly AgentStatus[] | null
  readonly tab: Tab
  readonly notice: Notice | null
  /** Calls that have not been answered yet. */
  readonly busy: number
  readonly dialog:
    | 'palette'
    | 'shortcuts'
    | 'language'
    | 'tester'
    | 'try-prompt'
    | 'paste-cases'
    | 'draft-cases'
    | 'delete-case'
    | 'point-at-fields'
    | 'sample-case'
    | 'blind'
    | 'judge'
    | 'sign-off'
    | 'pack'
    | 'judge-checklists'
    | 'try-description'
    | 'delete-runs'
    | 'targets'
    | CellAddress
    | SelfTestOpening
    | { readonly attemptIds: readonly string[] }
    | { readonly exportOf: Extent }
    | { readonly skillName: string; readonly fits: readonly Fit[]; readonly onChoose: (skillId: string) => void }
    | { readonly changesSince: string }
    | { readonly scriptCase: ListedScriptCase }
    | null
}

export const useStore = create<Store>(() => ({
  engine: null,
  outage: null,
  agents: null,
  tab: 'walkthrough',
  notice: null,
  busy: 0,
  dialog: null,
}))

export const setStore = useStore.setState

export function showProblem(error: unknown): void {
  if (!useStore.getState().outage) setStore({ notice: { kind: 'problem', problem: problemOf(error) } })
}

/** A notice that `stays` shows until it is dismissed. */
export function showDone(text: Wording, stays = false): void {
  setStore({ notice: { kind: 'done', text, stays } })
}

/** Runs something that the user asked for. Resolves to whether it worked; if not, they are told why. */
export async function act(work: () => Promise<unknown>): Promise<boolean> {
  const release = holdControl()
  setStore(({ busy }) => ({ busy: busy + 1, notice: null }))
  try {
    await work()
    return true
  } catch (error) {
    showProblem(error)
    return false
  } finally {
    release()
    setStore(({ busy }) => ({ busy: busy - 1 }))
  }
}

/** Applies a change that the engine has made, or is making, without sending its whole state again. */
export function patchAttempt(id: string, change: (attempt: Attempt) => Attempt): void {
  const patch = (entry: RunCase): RunCase => ({
    ...entry,
    attempts: entry.attempts.map((attempt) => (attempt.id === id ? change(attempt) : attempt)),
  })
  setStore(({ engine }) => {
    if (!engine?.walk) return {}
    const { walk } = engine
    return { engine: { ...engine, walk: { ...walk, run: { ...walk.run, cases: walk.run.cases.map(patch) } } } }
  })
}
