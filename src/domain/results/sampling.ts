import { timeLeft } from '../../messages/amounts'
import { isForTester } from '../judge/expectations'
import { AGENT_NAMES, type AgentId } from '../model/agent'
import type { Case } from '../model/case'
import type { Result } from '../model/expectation'
import { groupBy } from '../model/group'
import { DEFAULT_SAMPLING, type Plan, type SamplingChoice } from '../model/plan'
import type { Problem } from '../model/problem'
import type { Halt, Run } from '../model/run'
import { isUnmeasured, sampleOf, slotKey, type Sample, type Slot } from './sample'

/** A sampling run, with each attempt that has ended reduced to a sample. */
export interface Sampling extends Omit<Run, 'cases' | 'plan'> {
  readonly plan: Plan & { readonly sampling: SamplingChoice }
  readonly cases: readonly Case[]
  /** Oldest first, retried ones included. */
  readonly samples: readonly Sample[]
}

export interface Progress {
  readonly done: number
  readonly total: number
  readonly running: readonly Slot[]
  /** Null until an attempt has ended. */
  readonly secondsLeft: number | null
  /** Agents that wait out a rate limit. */
  readonly paused: readonly AgentId[]
}

export function progressLabel({ done, total, secondsLeft, paused }: Progress): string {
  const waiting = paused.map((agent) => `${AGENT_NAMES[agent]} waits out a rate limit`)
  return [
    `${done} of ${total}`,
    ...(waiting.length === 0 && secondsLeft !== null ? [timeLeft(secondsLeft)] : waiting),
  ].join(', ')
}

/** One case on one agent. */
export interface Cell {
  readonly verdict: Result
  /** False for a boundary case with nothing automatic to judge. It is left to the tester, and their ticks. */
  readonly isJudged: boolean
  readonly passed: number
  readonly failed: number
  readonly requested: number
  /** Some samples passed and some failed. */
  readonly isFlaky: boolean
  /** The test samples that stand, in order. */
  readonly samples: readonly Sample[]
  /** Why some were not measured. */
  readonly reason: Problem | null
}

const NOT_MADE: Problem = { message: 'The attempt has not been made.', remedy: 'Resume the sampling.' }

export function samplingOf({ cases, plan, ...run }: Run): Sampling {
  const attempts = cases.flatMap((entry) => entry.attempts).filter(({ endedAt }) => endedAt !== null)
  return {
    ...run,
    plan: { ...plan, sampling: plan.sampling ?? DEFAULT_SAMPLING },
    cases: cases.map((entry) => entry.case),
    samples: attempts.map(sampleOf),
  }
}

/** The purpose of the attempts that a sampling is about. */
export function purposeOf({ candidate }: SamplingChoice): Slot['purpose'] {
  return candidate === undefined ? 'test' : 'candidate'
}

/** Every case once before any twice, so that a run that is stopped early has still seen them all. */
export function slotsOf(cases: readonly Case[], agents: readonly AgentId[], choice: SamplingChoice): Slot[] {
  const purposesOf = ({ expect }: Case, sample: number): Slot['purpose'][] => [
    purposeOf(choice),
    ...(choice.baseline && expect !== 'no-trigger' ? (['baseline'] as const) : []),
    ...(choice.explicit && expect !== 'no-trigger' && sample === 1 ? (['explicit'] as const) : []),
  ]
  return Array.from({ length: choice.samples }, (_, index) => index + 1).flatMap((sample) =>
    cases.flatMap((each) =>
      agents.flatMap((agent) =>
        purposesOf(each, sample).map((purpose) => ({ caseId: each.id, agent, purpose, sample })),
      ),
    ),
  )
}

export function agentsOf({ plan }: { readonly plan: Pick<Plan, 'agents'> }): AgentId[] {
  return plan.agents.map(({ agent }) => agent)
}

/** The last sample of each slot. */
export function standingSamples({ samples }: Pick<Sampling, 'samples'>): Sample[] {
  return [...new Map(samples.map((sample) => [slotKey(sample), sample])).values()]
}

/** `unmade` slots have no attempt, or one that was cut off. `unmeasured` ones ran and measured nothing. */
export function openSlots(sampling: Sampling): Record<'unmade' | 'unmeasured', Slot[]> {
  const standing = standingSamples(sampling)
  const isCutOff = (sample: Sample): boolean =>
    isUnmeasured(sample) && ['cancelled', 'login'].includes(sample.cause ?? '')
  const made = new Set(standing.filter((sample) => !isCutOff(sample)).map(slotKey))
  const planned = slotsOf(sampling.cases, agentsOf(sampling), sampling.plan.sampling)
  return {
    unmade: planned.filter((slot) => !made.has(slotKey(slot))),
    unmeasured: standing
      .filter((sample) => made.has(slotKey(sample)) && isUnmeasured(sample))
      .map(({ caseId, agent, purpose, sample }) => ({ caseId, agent, purpose, sample })),
  }
}

export function quorumOf(requested: number): number {
  return Math.ceil((2 * requested) / 3)
}

/** Two thirds of the samples that were asked for must pass. It fails only when that is out of reach. */
export function sampledVerdict(passed: number, failed: number, requested: number): Result {
  const needed = quorumOf(requested)
  if (passed >= needed) return 'pass'
  return requested - failed < needed ? 'fail' : 'not-measured'
}

/** Why an agent has slots with no attempt. */
export function whyUnmade(halts: readonly Halt[], agent: AgentId): Problem {
  return (halts.find((halt) => halt.agent === agent) ?? halts.find((halt) => halt.agent === null))?.problem ?? NOT_MADE
}

const byCell = new WeakMap<readonly Sample[], Map<string, Sample[]>>()

/** Every sample of one case on one agent, oldest first. Indexed, since a grid asks for thousands of cells. */
export function samplesIn({ samples }: Sampling, caseId: string, agent: AgentId): readonly Sample[] {
  const cells = byCell.get(samples) ?? groupBy(samples, (sample) => `${sample.agent} ${sample.caseId}`)
  byCell.set(samples, cells)
  return cells.get(`${agent} ${caseId}`) ?? []
}

export function countVerdicts(sampling: Sampling): Record<Result, number> {
  const counts = { pass: 0, fail: 0, 'not-measured': 0 }
  const cells = sampling.cases.flatMap((each) => agentsOf(sampling).map((agent) => cellOf(sampling, each, agent)))
  for (const { verdict, isJudged } of cells) if (isJudged) counts[verdict] += 1
  return counts
}

export function verdictsLabel({ pass, fail, 'not-measured': unmeasured }: Record<Result, number>): string {
  return `${pass} passed, ${fail} failed${unmeasured > 0 ? `, ${unmeasured} not measured` : ''}`
}

export function cellOf(sampling: Sampling, snapshot: Case, agent: AgentId): Cell {
  const own = samplesIn(sampling, snapshot.id, agent).filter(
    ({ purpose }) => purpose === purposeOf(sampling.plan.sampling),
  )
  const samples = standingSamples({ samples: own }).sort((a, b) => a.sample - b.sample)
  const passed = samples.filter(({ result }) => result === 'pass').length
  const failed = samples.filter(({ result }) => result === 'fail').length
  const requested = sampling.plan.sampling.samples
  const unmade = samples.length < requested ? whyUnmade(sampling.halts, agent) : null
  // A known answer has to be right every time.
  const verdict = samples.some(({ hasDrifted }) => hasDrifted) ? 'fail' : sampledVerdict(passed, failed, requested)
  const isAutomatic = snapshot.expect !== 'unspecified' || !snapshot.expectations.every(isForTester)
  return {
    ...{ passed, failed, requested, samples, verdict },
    isJudged: isAutomatic || verdict !== 'not-measured',
    isFlaky: passed > 0 && failed > 0,
    reason: samples.findLast(isUnmeasured)?.reason ?? unmade,
  }
}

/** Whether an attempt may end as soon as the skill loads, because nothing would read its reply. */
export function endsAtLoad(snapshot: Case, purpose: Slot['purpose'], choice: SamplingChoice): boolean {
  // An agent reports an attempt's cost only at its end.
  if (choice.wholeTurns || choice.maxCost !== null || purpose === 'baseline') return false
  const isCompared = choice.baseline && snapshot.expect !== 'no-trigger'
  return (
    snapshot.expect !== 'unspecified' &&
    snapshot.expectations.length === 0 &&
    !snapshot.followUps?.length &&
    !isCompared
  )
}

/** The cells that should have loaded the skill, and in some sample did not. */
export function missedSlots(sampling: Sampling): Slot[] {
  const positive = new Set(sampling.cases.filter(({ expect }) => expect === 'trigger').map(({ id }) => id))
  const standing = standingSamples(sampling)
  // Any explicit attempt that measured will do, not only the first.
  const tried = new Set(standing.filter((each) => !isUnmeasured(each)).map((each) => slotKey({ ...each, sample: 1 })))
  const slots = standing
    .filter(({ caseId, purpose, triggering }) => positive.has(caseId) && purpose === 'test' && triggering === 'fail')
    .map(({ caseId, agent }): Slot => ({ caseId, agent, purpose: 'explicit', sample: 1 }))
  return [...new Map(slots.map((slot) => [slotKey(slot), slot])).values()].filter((slot) => !tried.has(slotKey(slot)))
}
