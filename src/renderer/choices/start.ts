import type { EngineState } from '../../domain/contract'
import { isStatedFor, type AgentId } from '../../domain/model/agent'
import { DEFAULT_SAMPLING } from '../../domain/model/plan'
import type { OpenSkill } from '../../domain/model/skill'
import type { TargetChoice } from '../../domain/model/target'
import { say } from '../../messages/say'
import { engine } from '../connection'
import { act, setStore } from '../store'
import { formFor, NO_FILTER, setForm, useForm } from './form'

/** The next step on a target, as a button. */
export interface Step {
  readonly label: string
  readonly run: () => void
}

interface Job {
  /** Without it, or without trust, the step opens the form. */
  readonly choice: TargetChoice | undefined
  readonly agent?: AgentId | null | undefined
  /** Null for every case. */
  readonly only: readonly string[] | null
}

function openForm(tab: 'walkthrough' | 'sampling', { choice, agent, only }: Job): void {
  const chosen = choice
    ? formFor([choice])
    : agent && { walker: agent, ...(!isStatedFor(agent) && { sampled: [agent] }) }
  setStore({ tab })
  setForm({ ...chosen, only, filter: NO_FILTER, ...(tab === 'sampling' && { isPlanning: true }) })
}

export function planWalkthrough(job: Job): void {
  void act(() => engine.closeRun().then(() => openForm('walkthrough', job)))
}

/** An unfinished walkthrough cannot be resumed once a new one starts. */
export function isWalking({ walk }: EngineState): boolean {
  return walk?.run.finishedAt === null && !walk.run.isImported
}

export function walkStep(verb: string, skill: OpenSkill, job: Job): Step {
  const { choice, only } = job
  if (!choice || !(skill.trusted || choice.agent.agent === 'manual'))
    return { label: `${verb}…`, run: () => planWalkthrough(job) }
  async function start({ agent, setup }: TargetChoice): Promise<void> {
    await engine.closeRun()
    setStore({ tab: 'walkthrough' })
    await engine.startWalkthrough(agent, setup, useForm.getState().runsAhead, only)
  }
  return {
    label: say('choices.walk', { action: verb, count: (only ?? skill.cases).length }),
    run: () => void act(() => start(choice)),
  }
}

export function sampleStep(skill: OpenSkill, job: Job, samples = DEFAULT_SAMPLING.samples): Step {
  const { choice, only } = job
  function plan(): void {
    openForm('sampling', job)
    setForm(({ sampling }) => ({ sampling: { ...sampling, samples } }))
  }
  if (!choice || !skill.trusted) return { label: say('choices.plan-sampling'), run: plan }
  async function start({ agent, setup }: TargetChoice): Promise<void> {
    await engine.startSampling([agent], setup, { ...DEFAULT_SAMPLING, samples }, only)
    setForm({ isPlanning: false })
    setStore({ tab: 'sampling' })
  }
  const cases = skill.cases.filter(({ id, golden }) => !only || golden || only.includes(id))
  return {
    label: say('choices.sample', { count: cases.length * samples, mayStop: samples > 1 }),
    run: () => void act(() => start(choice)),
  }
}
