import { create } from 'zustand'
import type { AgentId } from '../../domain/model/agent'
import {
  choiceOf,
  DEFAULT_SAMPLING,
  DEFAULT_SETUP,
  type AgentChoice,
  type SamplingChoice,
  type SetupChoice,
} from '../../domain/model/plan'
import { agentsOf, type Sampling } from '../../domain/results/sampling'
import { setStore, useStore } from '../store'

/** What the tester has chosen for the next run. It outlives a look at another screen. */
interface Form {
  /** Null until the tester chooses: the first agent that was found stands in. */
  readonly walker: AgentId | null
  readonly maker: AgentId | null
  readonly asked: AgentId | null
  readonly sampled: readonly AgentId[] | null
  readonly agents: readonly AgentChoice[]
  /** As typed. Null until then: the last one that was run stands in. */
  readonly custom: { readonly command: string; readonly skillsFolder: string } | null
  readonly setup: SetupChoice
  readonly runsAhead: boolean
  /** A number is null while its field is empty. */
  readonly sampling: Omit<SamplingChoice, 'samples' | 'concurrency'> & Record<'samples' | 'concurrency', number | null>
  readonly gallery: { readonly samples: number | null; readonly baseline: boolean }
  /** The Sampling screen shows the form, though there is a sampling to show. */
  readonly isPlanning: boolean
  /** The cases that the gate asks for, until that run starts. Null for all. */
  readonly only: readonly string[] | null
  /** A description being tried, as typed. */
  readonly candidate: string | null
}

export const useForm = create<Form>(() => ({
  ...{ walker: null, maker: null, asked: null, sampled: null, agents: [], custom: null },
  ...{ setup: DEFAULT_SETUP, runsAhead: false, sampling: DEFAULT_SAMPLING, isPlanning: false },
  gallery: { samples: 5, baseline: false },
  only: null,
  candidate: null,
}))

export const setForm = useForm.setState

// One skill's neighbours and rule must not be staged beside the next.
useStore.subscribe(({ engine, tab }, before) => {
  if (engine?.skill?.folder !== before.engine?.skill?.folder)
    setForm({ setup: DEFAULT_SETUP, isPlanning: false, only: null, candidate: null })
  if (tab !== before.tab && before.tab !== 'overview') setForm({ only: null })
})

export function choiceIn({ agents }: Pick<Form, 'agents'>, agent: AgentId): AgentChoice {
  return agents.find((each) => each.agent === agent) ?? choiceOf(agent)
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
