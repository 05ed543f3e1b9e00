import { create } from 'zustand'
import type { AgentId } from '../../domain/model/agent'
import { distinctColumns } from '../../domain/model/column'
import {
  choiceOf,
  DEFAULT_SAMPLING,
  DEFAULT_SETUP,
  type AgentChoice,
  type SamplingChoice,
  type SetupChoice,
} from '../../domain/model/plan'
import type { OpenSkill } from '../../domain/model/skill'
import type { TargetChoice } from '../../domain/model/target'
import { agentsOf, type Sampling } from '../../domain/results/sampling'
import { setStore, useStore } from '../store'

/** What the tester has chosen for the next run. It outlives a look at another screen. */
interface Form {
  /** Null until the tester chooses: the first agent that was found stands in. */
  readonly walker: AgentId | null
  readonly maker: AgentId | null
  readonly asked: AgentId | null
  readonly sampled: readonly AgentId[] | null
  /** A sampling takes all of an agent's, and any other run the first. */
  readonly agents: readonly AgentChoice[]
  /** As typed. Null until then: the last one that was run stands in. */
  readonly custom: { readonly command: string; readonly skillsFolder: string } | null
  readonly setup: SetupChoice
  readonly runsAhead: boolean
  /** Who judges checklists is `asked`. `isOn` is for a walkthrough, and the models are as typed. */
  readonly judge: {
    readonly isOn: boolean
    readonly isBlind: boolean
    readonly models: Partial<Record<AgentId, string>>
  }
  /** A number is null while its field is empty. */
  readonly sampling: Omit<SamplingChoice, 'samples' | 'concurrency'> & Record<'samples' | 'concurrency', number | null>
  readonly gallery: { readonly samples: number | null; readonly baseline: boolean }
  /** The Sampling screen shows the form, though there is a sampling to show. */
  readonly isPlanning: boolean
  /** The cases that the gate asks for, until that run starts. Null for all. */
  readonly only: readonly string[] | null
  /** Narrows a sampling's cases. The text is as typed, with a name on each line. */
  readonly filter: { readonly text: string; readonly tags: readonly string[] }
  /** A description being tried, as typed. */
  readonly candidate: string | null
}

export const NO_FILTER: Form['filter'] = { text: '', tags: [] }

export const useForm = create<Form>(() => ({
  ...{ walker: null, maker: null, asked: null, sampled: null, agents: [], custom: null },
  ...{ setup: DEFAULT_SETUP, runsAhead: false, sampling: DEFAULT_SAMPLING, isPlanning: false },
  gallery: { samples: 5, baseline: false },
  judge: { isOn: false, isBlind: false, models: {} },
  only: null,
  filter: NO_FILTER,
  candidate: null,
}))

export const setForm = useForm.setState

/** The form for these targets, or for those of them that share the first one's set-up. */
export function formFor(choices: readonly TargetChoice[]): Partial<Form> {
  const [first] = choices
  if (!first) return {}
  const agents = distinctColumns(
    choices.flatMap(({ agent, setup }) => (JSON.stringify(setup) === JSON.stringify(first.setup) ? [agent] : [])),
  )
  const { agent } = first.agent
  return { agents, setup: first.setup, walker: agent, maker: agent, sampled: agents.map((each) => each.agent) }
}

const RETEST = 'retest'

// A reload must not turn a retest into a walkthrough of every case.
useForm.subscribe(({ only, walker, agents, setup }) => {
  const { engine, tab } = useStore.getState()
  if (only && tab !== 'sampling')
    sessionStorage.setItem(RETEST, JSON.stringify({ [engine?.skill?.folder ?? '']: { only, walker, agents, setup } }))
  else sessionStorage.removeItem(RETEST)
})

const targetKeys = (skill: OpenSkill | null | undefined): string =>
  skill?.targets.map(({ target }) => target.key).join() ?? ''

function startOver(skill: OpenSkill | null | undefined): void {
  if (!skill) return
  const kept = JSON.parse(sessionStorage.getItem(RETEST) ?? '{}') as Record<string, Partial<Form>>
  // One skill's neighbours and rule must not be staged beside the next.
  const blank = { setup: DEFAULT_SETUP, isPlanning: false, only: null, filter: NO_FILTER, candidate: null }
  setForm({ ...blank, ...formFor(skill.targets), ...kept[skill.folder] })
}

// This module loads with the first skill's screens, so that skill may be open already.
startOver(useStore.getState().engine?.skill)
useStore.subscribe(({ engine, tab }, before) => {
  const [skill, earlier] = [engine?.skill, before.engine?.skill]
  if (skill?.folder !== earlier?.folder) return startOver(skill)
  if (targetKeys(skill) !== targetKeys(earlier)) setForm(formFor(skill?.targets ?? []))
  if (tab !== before.tab && before.tab !== 'overview') setForm({ only: null })
})

export function choiceIn({ agents }: Pick<Form, 'agents'>, agent: AgentId): AgentChoice {
  return agents.find((each) => each.agent === agent) ?? choiceOf(agent)
}

export function choicesIn({ agents }: Pick<Form, 'agents'>, agent: AgentId): AgentChoice[] {
  const own = agents.filter((each) => each.agent === agent)
  return own.length > 0 ? own : [choiceOf(agent)]
}

/** Opens the form for a sampling like this one. */
export function planLike(sampling: Sampling, setup: Partial<SetupChoice> = {}): void {
  const { plan, isImported } = sampling
  const { candidate, ...choice } = plan.sampling
  // A record's set-up names files, and gives consents, that are not this tester's.
  const planned = {
    agents: plan.agents,
    setup: { ...(isImported ? DEFAULT_SETUP : plan.setup), ...setup },
    sampling: choice,
  }
  setForm({ ...planned, sampled: agentsOf(sampling), isPlanning: true })
  setStore({ tab: 'sampling' })
}
