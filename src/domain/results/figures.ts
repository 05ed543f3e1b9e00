import { counted, dollars, seconds } from '../../messages/amounts'
import type { AgentId } from '../model/agent'
import { namesSkill, type Expect } from '../model/case'
import { LIMITS } from '../model/limits'
import {
  estimateOf,
  intervalLabel,
  meanOf,
  pooled,
  rateLabel,
  rateOf,
  sum,
  type Estimate,
  type Mean,
  type Rate,
} from '../model/statistics'
import { isUnmeasured, type Sample } from './sample'
import { cellOf, purposeOf, standingSamples, type Sampling } from './sampling'

/** One agent's test samples, in figures. */
export interface Figures {
  readonly passRate: Estimate
  readonly triggerRate: Estimate
  readonly falseTriggerRate: Estimate
  /** Over the samples in which the skill loaded: required fields that were there, and expectations on steps that were met. */
  readonly fieldCompleteness: Rate
  readonly stepAdherence: Rate
  /** Samples that are in no pass rate, because something kept them from being measured. */
  readonly notMeasured: number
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

const TIMEOUT_MARGIN = 1.5

function totalCostOf(samples: readonly Sample[]): number | null {
  const costs = samples.flatMap(({ cost }) => cost ?? [])
  return costs.length > 0 ? sum(costs) : null
}

/** Baselines and attempts that ended at the load had the same time-out, and one that met it needed at least as long. */
function timeoutFor(samples: readonly Sample[]): number | null {
  const timed = samples.filter(({ turn, cause }) => turn || cause === 'ended-at-load' || cause === 'timeout')
  const slowest = timed.reduce((most, { elapsedMs }) => Math.max(most, elapsedMs), 0)
  return timed.length > 0 ? Math.min(LIMITS.longestTurnSeconds, Math.ceil((slowest * TIMEOUT_MARGIN) / 1000)) : null
}

export function figuresOf(sampling: Sampling, agent: AgentId): Figures {
  const own = sampling.samples.filter((sample) => sample.agent === agent)
  const standing = standingSamples({ samples: own })
  const tests = standing.filter(({ purpose }) => purpose === purposeOf(sampling.plan.sampling))
  const triggering = (expect: Expect): Sample['triggering'][] => {
    const cases = sampling.cases.filter(
      (each) => each.expect === expect && !namesSkill(each.prompt, sampling.skillName),
    )
    const ids = new Set(cases.map(({ id }) => id))
    return tests.filter(({ caseId }) => ids.has(caseId)).map((sample) => sample.triggering)
  }
  const results = tests.map(({ result }) => result)
  const whole = tests.flatMap(({ turn, cost }) => (turn ? [{ ...turn, cost }] : []))
  const loaded = tests.filter(({ outcome }) => outcome === 'loaded')
  return {
    passRate: estimateOf(rateOf(results, 'pass')),
    triggerRate: estimateOf(rateOf(triggering('trigger'), 'pass')),
    falseTriggerRate: estimateOf(rateOf(triggering('no-trigger'), 'fail')),
    fieldCompleteness: pooled(loaded.map(({ fields }) => fields)),
    stepAdherence: pooled(loaded.map(({ steps }) => steps)),
    notMeasured: tests.filter(isUnmeasured).length,
    flaky: sampling.cases.filter((each) => cellOf(sampling, each, agent).isFlaky).map(({ id }) => id),
    turnMs: meanOf(whole.map(({ ms }) => ms)),
    replyCharacters: meanOf(whole.map(({ characters }) => characters)),
    tokens: meanOf(whole.map(({ tokens }) => tokens)),
    cost: meanOf(whole.map(({ cost }) => cost)),
    totalCost: totalCostOf(own),
    suggestedTimeoutSeconds: timeoutFor(standing),
  }
}

export interface FigureRow {
  readonly name: string
  readonly value: string
  /** What it rests on. */
  readonly detail: string
}

/** The same rows for the screen, the command line and the record. */
export function figureRows(figures: Figures): FigureRow[] {
  const rate = (name: string, value: Rate): FigureRow => ({
    name,
    value: rateLabel(value),
    detail: intervalLabel(value),
  })
  const mean = (name: string, { mean, of }: Mean, label: (value: number) => string): FigureRow =>
    mean === null ? { name, value: 'n/a', detail: '' } : { name, value: label(mean), detail: counted(of, 'turn') }
  const { totalCost, suggestedTimeoutSeconds } = figures
  return [
    rate('Pass rate', figures.passRate),
    rate('Trigger rate', figures.triggerRate),
    rate('False-trigger rate', figures.falseTriggerRate),
    // The fields of one reply stand or fall together, so an interval over them would be too narrow.
    { name: 'Field completeness', value: rateLabel(figures.fieldCompleteness), detail: '' },
    { name: 'Step adherence', value: rateLabel(figures.stepAdherence), detail: '' },
    { name: 'Not measured', value: counted(figures.notMeasured, 'sample'), detail: '' },
    { name: 'Flaky', value: counted(figures.flaky.length, 'case'), detail: '' },
    mean('Mean time', figures.turnMs, seconds),
    mean('Mean reply', figures.replyCharacters, (value) => counted(Math.round(value), 'character')),
    mean('Mean tokens', figures.tokens, (value) => Math.round(value).toLocaleString('en')),
    mean('Mean cost', figures.cost, dollars),
    { name: 'Reported cost', value: totalCost === null ? 'n/a' : dollars(totalCost), detail: '' },
    {
      name: 'Suggested time-out',
      value: suggestedTimeoutSeconds === null ? 'n/a' : `${suggestedTimeoutSeconds} s`,
      detail: '',
    },
  ]
}
