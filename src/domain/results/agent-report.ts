import { isNamedBy, type Column } from '../model/column'
import { LIMITS } from '../model/limits'
import { meanOf, sum, type Mean } from '../model/statistics'
import { compareWithBaseline, type Baseline } from './baseline'
import { figuresOf, type Figures } from './figures'
import { remarksOn, type Remark } from './remarks'
import { purposeOf } from './results'
import type { Sample } from './sample'
import { cellIn, resultsOfSampling, standingSamples, type Sampling } from './sampling'

/** One column's figures in a sampling, with what its samples took. */
export interface SamplingFigures extends Figures {
  /** The ids of cases with both passes and fails. */
  readonly flaky: readonly string[]
  /** These four are over whole turns: one that ended at the load, or broke off, would pull them down. */
  readonly turnMs: Mean
  readonly replyCharacters: Mean
  readonly tokens: Mean
  readonly cost: Mean
  /** Of every attempt that reported one, retries and baselines included. */
  readonly totalCost: number | null
  readonly suggestedTimeoutSeconds: number | null
}

/** All that a sampling says of one agent with one model, for the screen, the command line and the record alike. */
export interface AgentReport extends Column {
  /** Several when the agent was updated, or changed its model, between attempts. */
  readonly versions: readonly string[]
  readonly models: readonly string[]
  /** Empty where it was left to the agent, and the agent does not say. */
  readonly efforts: readonly string[]
  readonly figures: SamplingFigures
  readonly baseline: Baseline | null
  readonly remarks: readonly Remark[]
}

const TIMEOUT_MARGIN = 1.5

/** Baselines and attempts that ended at the load had the same time-out, and one that met it needed at least as long. */
function timeoutFor(samples: readonly Sample[]): number | null {
  const timed = samples.filter(({ turn, cause }) => turn || cause === 'ended-at-load' || cause === 'timeout')
  const slowest = timed.reduce((most, { elapsedMs }) => Math.max(most, elapsedMs), 0)
  return timed.length > 0 ? Math.min(LIMITS.longestTurnSeconds, Math.ceil((slowest * TIMEOUT_MARGIN) / 1000)) : null
}

function figuresOn(sampling: Sampling, column: Column, own: readonly Sample[]): SamplingFigures {
  const standing = standingSamples({ samples: own })
  const tests = standing.filter(({ purpose }) => purpose === purposeOf(sampling.plan.sampling))
  const whole = tests.flatMap(({ turn, cost, isCostGuessed }) =>
    turn ? [{ ...turn, cost: isCostGuessed ? null : cost }] : [],
  )
  const costs = own.flatMap(({ cost }) => cost ?? [])
  return {
    ...(resultsOfSampling(sampling).targets.find((each) => isNamedBy(column, each))?.figures ?? figuresOf([])),
    flaky: sampling.cases.filter((each) => cellIn(sampling, each, column).isFlaky).map(({ id }) => id),
    turnMs: meanOf(whole.map(({ ms }) => ms)),
    replyCharacters: meanOf(whole.map(({ characters }) => characters)),
    tokens: meanOf(whole.map(({ tokens }) => tokens)),
    cost: meanOf(whole.map(({ cost }) => cost)),
    totalCost: costs.length > 0 ? sum(costs) : null,
    suggestedTimeoutSeconds: timeoutFor(standing),
  }
}

export function agentReports(sampling: Sampling): AgentReport[] {
  return sampling.plan.agents.map((column) => {
    const { agent, model, effort } = column
    const own = sampling.samples.filter(({ target }) => isNamedBy(column, target))
    const known = (values: (string | null)[]): string[] => [...new Set(values.flatMap((value) => value ?? []))]
    const efforts = known(own.map((each) => each.effort))
    return {
      agent,
      model,
      versions: known(own.map(({ agentVersion }) => agentVersion)),
      models: known(own.map((each) => each.model)),
      efforts: efforts.length > 0 ? efforts : known([effort]),
      figures: figuresOn(sampling, column, own),
      baseline: sampling.plan.sampling.baseline ? compareWithBaseline(sampling, column) : null,
      remarks: remarksOn(sampling, column),
    }
  })
}
