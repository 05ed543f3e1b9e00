import { AGENT_NAMES } from '../../domain/model/agent'
import { columnKey, type Column } from '../../domain/model/column'
import type { SamplingChoice } from '../../domain/model/plan'
import type { Problem } from '../../domain/model/problem'
import type { Halt } from '../../domain/model/run'
import type { Sample } from '../../domain/results/sample'
import { dollars } from '../../messages/amounts'
import { problem } from '../../messages/phrase'

export type Allowance = Pick<SamplingChoice, 'concurrency' | 'maxAttempts' | 'maxCost'>

function capNotHeld({ agent, turn }: Sample, maxCost: number): Problem {
  const values = { name: AGENT_NAMES[agent], cost: dollars(maxCost) }
  return turn ? problem('sampler.no-price', values) : problem('sampler.cost-unknown', values)
}

/** What samplings that run together share: the workers, the caps, and what has been learnt of each agent. */
export class Pool {
  running = 0
  started = 0
  /** The most calls that the started attempts' simulated users make. Each counts against the cap as an attempt. */
  private userCalls = 0
  readonly ended = { attempts: 0, ms: 0, cost: 0 }
  /** By column, since a provider limits each model apart. */
  readonly limited = new Map<string, { strikes: number; since: number; until: number }>()
  /** By column. */
  readonly lastEnded = new Map<string, Sample>()
  /** Each is called when a worker is free, or there is a halt. The earliest to join is served first. */
  readonly listeners = new Set<() => void>()
  private readonly halts: Halt[] = []
  /** The first attempt whose cost is not wholly known. */
  private uncosted: Sample | undefined

  constructor(readonly allowance: Allowance) {}

  notify(): void {
    for (const listener of this.listeners) listener()
  }

  halt(halt: Halt): void {
    if (!this.halts.some(({ agent, model }) => agent === halt.agent && model === halt.model)) this.halts.push(halt)
  }

  /** Why no further attempt starts in this column, if so. */
  haltOf({ agent, model }: Column): Halt | undefined {
    const shared = this.halts.find(
      (each) => (each.agent ?? agent) === agent && (each.model === undefined || each.model === model),
    )
    const why = shared?.problem ?? this.reachedCap()
    return why ? { agent: null, ...shared, problem: why } : undefined
  }

  /** How many more attempts the cap allows. */
  get room(): number {
    return (this.allowance.maxAttempts ?? Infinity) - this.started - this.userCalls
  }

  /** Takes a worker for one attempt. If its simulated user could pass the cap, everything is halted instead. */
  admit(userCalls: number): boolean {
    if (1 + userCalls > this.room) {
      this.halt({ agent: null, problem: problem('user.over-limit', { count: this.allowance.maxAttempts }) })
      return false
    }
    this.started += 1
    this.running += 1
    this.userCalls += userCalls
    return true
  }

  private reachedCap(): Problem | null {
    const { maxAttempts, maxCost } = this.allowance
    if (maxAttempts !== null && this.room <= 0) return problem('sampler.attempt-limit', { count: maxAttempts })
    if (maxCost === null) return null
    if (this.ended.cost >= maxCost) return problem('sampler.cost-limit', { cost: dollars(maxCost) })
    return this.uncosted ? capNotHeld(this.uncosted, maxCost) : null
  }

  count(sample: Sample, ms: number): void {
    this.ended.attempts += 1
    this.ended.ms += ms
    this.ended.cost += sample.cost ?? 0
    if (sample.hasUnreportedCost) this.uncosted ??= sample
  }

  isPaused(column: Column, now: number): boolean {
    return (this.limited.get(columnKey(column))?.until ?? 0) > now
  }
}
