// What decides the notices that a tester reads before a run.
import type { AgentId } from './agent'
import { needsQuestionTool } from './dialogue'
import { mockedIn } from './mocks'
import { isPhrase, type Wording } from './phrase'
import type { SetupChoice } from './plan'
import type { OpenSkill } from './skill'
import { workspacesOf, workspaceTraitsOf, type WorkspaceTraits } from './workspace-notices'

/** All that the notices need to know of some cases. A board keeps it, so what does not apply is left out. */
export interface Traits {
  readonly workspace?: WorkspaceTraits
  readonly hasMocks?: true
  /** How many cases need the agent's question tool. */
  readonly asking?: number
  readonly brokenMocks?: { readonly count: number; readonly fault: Wording }
  /** The files of the mocks that a model would have to play. */
  readonly playedMocks?: readonly string[]
}

export type Noticed = Parameters<typeof workspacesOf>[0] & Pick<OpenSkill, 'caseProblems'>

export function traitsOf(skill: Noticed): Traits {
  const { cases, caseProblems } = skill
  const workspaces = workspacesOf(skill)
  const asking = cases.filter(needsQuestionTool).length
  const faults = cases.flatMap(({ mocks }) => mocks?.fault ?? [])
  const playedMocks = caseProblems.flatMap(({ file, message }) =>
    isPhrase(message) && message.phrase === 'mock.played' ? file : [],
  )
  return {
    ...(workspaces.length > 0 && { workspace: workspaceTraitsOf(workspaces) }),
    ...(mockedIn(cases) && { hasMocks: true }),
    ...(asking > 0 && { asking }),
    ...(faults[0] && { brokenMocks: { count: faults.length, fault: faults[0] } }),
    ...(playedMocks.length > 0 && { playedMocks }),
  }
}

export type NoticedSetup = Pick<SetupChoice, 'kind' | 'allowsCommands'>

/** Where a skill's cases must run. What it leaves out is the tester's choice. */
export interface Place {
  readonly agent: AgentId
  readonly setup?: NoticedSetup
}

/** Cases that a board would run together. With no place, they run where the tester chooses. */
export interface DueTraits {
  readonly traits: Traits
  readonly places: readonly Place[]
}

/** Of the targets that a skill may run on, the one with the tester's agent, or else the first. */
export function preferring<Each>(
  agent: AgentId | undefined,
  all: readonly Each[],
  agentOf: (each: Each) => AgentId,
): Each | undefined {
  return all.find((each) => agentOf(each) === agent) ?? all[0]
}
