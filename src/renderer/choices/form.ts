import { create } from 'zustand'
import {
  choiceOf,
  DEFAULT_SAMPLING,
  DEFAULT_SETUP,
  type AgentChoice,
  type SamplingChoice,
  type SetupChoice,
} from '../../domain/plan'
import type { AgentId } from '../../domain/run'
import { agentsOf, type Sampling } from '../../domain/sampling'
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
}

export const useForm = create<Form>(() => ({
  ...{ walker: null, maker: null, asked: null, sampled: null, agents: [], custom: null },
  ...{ setup: DEFAULT_SETUP, runsAhead: false, sampling: DEFAULT_SAMPLING, isPlanning: false },
  gallery: { samples: 5, baseline: false },
}))

export const setForm = useForm.setState

// One skill's neighbours and rule must not be staged beside the next.
useStore.subscribe(({ engine }, before) => {
  if (engine?.skill?.folder !== before.engine?.skill?.folder) setForm({ setup: DEFAULT_SETUP, isPlanning: false })
})

export function choiceIn({ agents }: Pick<Form, 'agents'>, agent: AgentId): AgentChoice {
  return agents.find((each) => each.agent === agent) ?? choiceOf(agent)
}

/** Opens the form for a sampling like this one. */
export function planLike(sampling: Sampling, setup: Partial<SetupChoice> = {}): void {
  const { plan } = sampling
  const planned = { agents: plan.agents, setup: { ...plan.setup, ...setup }, sampling: plan.sampling }
  setForm({ ...planned, sampled: agentsOf(sampling), isPlanning: true })
  setStore({ tab: 'sampling' })
}
