import { counted } from '../../messages/amounts'
import { effortLabel } from '../../messages/setup'
import { AGENT_NAMES, type AgentId } from '../model/agent'
import type { Halt } from '../model/run'
import { meanLabel, rateLabel } from '../model/statistics'
import { compareWithBaseline, type Comparison, type Side } from './baseline'
import { remarksOn, type Remark } from './diagnosis'
import { figuresOf, type Figures } from './figures'
import type { Sampling } from './sampling'

/** All that a sampling says of one agent, for the screen, the command line and the record alike. */
export interface AgentReport {
  readonly agent: AgentId
  /** Several when the agent was updated, or changed its model, between attempts. */
  readonly versions: readonly string[]
  readonly models: readonly string[]
  readonly efforts: readonly string[]
  readonly figures: Figures
  readonly baseline: Comparison | null
  readonly remarks: readonly Remark[]
}

export function agentReports(sampling: Sampling): AgentReport[] {
  return sampling.plan.agents.map(({ agent, ...asked }) => {
    const own = sampling.samples.filter((sample) => sample.agent === agent)
    const known = (values: (string | null)[]): string[] => [...new Set(values.flatMap((value) => value ?? []))]
    const efforts = known(own.map(({ effort }) => effort))
    return {
      agent,
      versions: known(own.map(({ agentVersion }) => agentVersion)),
      models: known(own.map(({ model }) => model)),
      efforts: efforts.length > 0 ? efforts : [effortLabel(asked.effort)],
      figures: figuresOf(sampling, agent),
      baseline: sampling.plan.sampling.baseline ? compareWithBaseline(sampling, agent) : null,
      remarks: remarksOn(sampling, agent),
    }
  })
}

export function pinnedRows({ versions, models, efforts }: AgentReport): (readonly [name: string, value: string])[] {
  const listed = (values: readonly string[]): string => values.join(', ') || 'not known'
  return [
    ['Version', listed(versions)],
    ['Model', listed(models)],
    ['Reasoning effort', listed(efforts)],
  ]
}

export function sideLabel({ expectations, score }: Side): string {
  const scored = score.of > 0 ? `, mean score ${meanLabel(score)} (${counted(score.of, 'score')})` : ''
  return `expectations met ${rateLabel(expectations)}${scored}`
}

export function haltLabel({ agent, problem: { message } }: Halt): string {
  return agent && !message.includes(AGENT_NAMES[agent]) ? `${AGENT_NAMES[agent]}: ${message}` : message
}
