import { AGENT_NAMES, type AgentId } from '../../domain/model/agent'
import type { SamplingChoice } from '../../domain/model/plan'
import type { Problem } from '../../domain/model/problem'
import type { Halt } from '../../domain/model/run'
import { isUnmeasured, slotKey, type Slot } from '../../domain/results/digest'
import { faultOf, type Sample } from '../../domain/results/sample'
import type { Progress } from '../../domain/results/sampling'
import { dollars } from '../../messages/amounts'
import { reasonText } from '../../messages/outcome'
import { problem } from '../../messages/phrase'

/** The waits after one rate limit or overload, two in a row, and three. At the fourth the agent is halted. */
const BACK_OFF_SECONDS = [2, 6, 18]
const TRIES_OF_ONE_SLOT = 3

function capNotHeld({ agent, turn }: Sample, maxCost: number): Problem {
  const values = { name: AGENT_NAMES[agent], cost: dollars(maxCost) }
  return turn ? problem('sampler.no-price', values) : problem('sampler.cost-unknown', values)
}

/** Which slot comes next, and when to wait or stop. It starts nothing itself, and is told the time. */
export class Schedule {
  readonly halts: Halt[] = []
  private queue: Slot[]
  /** With the time at which each began. */
  private readonly running = new Map<Slot, number>()
  private readonly limited = new Map<AgentId, { strikes: number; since: number; until: number }>()
  private readonly tries = new Map<string, number>()
  private readonly lastEnded = new Map<AgentId, Sample>()
  private readonly ended = { attempts: 0, ms: 0, cost: 0 }
  /** The first attempt whose cost is not wholly known. */
  private uncosted: Sample | undefined
  private done = 0
  private started = 0

  constructor(
    slots: readonly Slot[],
    private readonly choice: Pick<SamplingChoice, 'concurrency' | 'maxAttempts' | 'maxCost'>,
  ) {
    this.queue = [...slots]
  }

  get isOver(): boolean {
    return this.queue.length + this.running.size === 0
  }

  hasWaiting(agent: AgentId): boolean {
    return this.queue.some((slot) => slot.agent === agent)
  }

  /** They go first: the tester is waiting for them. */
  add(slots: readonly Slot[]): void {
    const known = new Set([...this.queue, ...this.running.keys()].map(slotKey))
    this.queue.unshift(...slots.filter((slot) => !known.has(slotKey(slot)) && !this.isHalted(slot.agent)))
  }

  private isHalted(agent: AgentId): boolean {
    return this.halts.some((halt) => halt.agent === agent || halt.agent === null)
  }

  private isPaused(agent: AgentId, now: number): boolean {
    return (this.limited.get(agent)?.until ?? 0) > now
  }

  /** With a null agent, for all. */
  halt(agent: AgentId | null, { message, remedy }: Problem): void {
    if (!this.halts.some((halt) => halt.agent === agent)) this.halts.push({ agent, problem: { message, remedy } })
    this.queue = this.queue.filter((slot) => !this.isHalted(slot.agent))
  }

  private stopAtCap(): Problem | null {
    const { maxAttempts, maxCost } = this.choice
    if (maxAttempts !== null && this.started >= maxAttempts)
      return problem('sampler.attempt-limit', { count: maxAttempts })
    if (maxCost === null) return null
    if (this.ended.cost >= maxCost) return problem('sampler.cost-limit', { cost: dollars(maxCost) })
    return this.uncosted ? capNotHeld(this.uncosted, maxCost) : null
  }

  /** A slot to start now, if there is one. */
  take(isReady: (agent: AgentId) => boolean, now: number): Slot | undefined {
    const cap = this.queue.length > 0 && this.stopAtCap()
    if (cap) this.halt(null, cap)
    if (this.running.size >= this.choice.concurrency) return undefined
    const index = this.queue.findIndex(({ agent }) => isReady(agent) && !this.isPaused(agent, now))
    const [slot] = index < 0 ? [] : this.queue.splice(index, 1)
    if (!slot) return undefined
    this.running.set(slot, now)
    this.tries.set(slotKey(slot), (this.tries.get(slotKey(slot)) ?? 0) + 1)
    this.started += 1
    return slot
  }

  /** `sample` is null when no attempt could be opened. */
  finish(slot: Slot, sample: Sample | null, now: number): void {
    const { agent } = slot
    const beganAt = this.running.get(slot) ?? now
    this.running.delete(slot)
    this.done += 1
    if (!sample) return
    this.ended.attempts += 1
    this.ended.ms += now - beganAt
    this.ended.cost += sample.cost ?? 0
    if (sample.hasUnreportedCost) this.uncosted ??= sample
    const { cause, reason } = sample
    if (cause === 'rate-limit' || cause === 'unavailable') return this.backOff(slot, sample, beganAt, now)
    if (!this.isPaused(agent, now)) this.limited.delete(agent)
    if (cause === 'login' && reason) this.halt(agent, reasonText(reason))
    const last = this.lastEnded.get(agent)
    this.lastEnded.set(agent, sample)
    // One prompt may be refused for its own words. Two in a row show that the rest would fare no better.
    if (reason && last && last.caseId !== sample.caseId && faultOf(sample) && faultOf(sample) === faultOf(last))
      this.halt(agent, reasonText(reason))
    if (reason?.code === 'not-listed') {
      // It can still be invoked by name, but no prompt could trigger it.
      const explicit = this.queue.filter((each) => each.agent === agent && each.purpose === 'explicit')
      this.halt(agent, reasonText({ code: 'not-listed' }))
      this.queue.push(...explicit)
    }
  }

  private backOff(slot: Slot, sample: Sample, beganAt: number, now: number): void {
    const { agent } = slot
    const last = this.limited.get(agent)
    // Attempts that were already under way met the same limit, and count as one.
    if (!last || beganAt >= last.since) {
      const seconds = BACK_OFF_SECONDS[last?.strikes ?? 0]
      if (seconds === undefined)
        return this.halt(agent, problem(sample.cause === 'rate-limit' ? 'sampler.rate-limit' : 'sampler.unavailable'))
      this.limited.set(agent, { strikes: (last?.strikes ?? 0) + 1, since: now, until: now + seconds * 1000 })
    }
    if (!isUnmeasured(sample) || this.isHalted(agent) || this.tries.get(slotKey(slot)) === TRIES_OF_ONE_SLOT) return
    this.queue.push(slot)
    this.done -= 1
  }

  /** When the first wait for a rate limit ends. */
  wakesAt(now: number): number | null {
    const times = [...this.limited.values()].map(({ until }) => until).filter((until) => until > now)
    return times.length > 0 ? Math.min(...times) : null
  }

  progress(now: number): Progress {
    const { concurrency, maxAttempts } = this.choice
    const waiting = Math.min(this.queue.length, (maxAttempts ?? Infinity) - this.started)
    const left = waiting + this.running.size
    const meanMs = this.ended.ms / this.ended.attempts
    const workMs = [...this.running.values()].reduce(
      (ms, at) => ms + Math.max(0, meanMs - (now - at)),
      waiting * meanMs,
    )
    return {
      ...{ done: this.done, total: this.done + left, running: [...this.running.keys()] },
      secondsLeft: this.ended.attempts === 0 ? null : workMs / Math.max(1, Math.min(concurrency, left)) / 1000,
      paused: [...this.limited.keys()].filter((agent) => this.isPaused(agent, now) && !this.isHalted(agent)),
    }
  }
}
