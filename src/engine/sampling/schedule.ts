import { columnKey, isNamedBy, nameAmong, type Column, type ColumnName } from '../../domain/model/column'
import type { Problem } from '../../domain/model/problem'
import type { Halt } from '../../domain/model/run'
import { isUnmeasured, slotKey, type Slot } from '../../domain/results/digest'
import { faultOf, type Sample } from '../../domain/results/sample'
import { haltOf, withinCap, type Progress } from '../../domain/results/sampling'
import { reasonText } from '../../messages/outcome'
import { problem } from '../../messages/phrase'
import { withHalt } from './halts'
import type { Pool } from './pool'
import { Reserve, type ToSettle } from './reserve'

/** The waits after one rate limit or overload, two in a row, and three. At the fourth the column is halted. */
const BACK_OFF_SECONDS = [2, 6, 18]
const TRIES_OF_ONE_SLOT = 3

/** Which slot comes next, and when to wait or stop. It starts nothing itself, and is told the time. */
export class Schedule {
  halts: readonly Halt[] = []
  /** Those that are certainly needed. */
  private queue: Slot[]
  private readonly reserve: Reserve
  /** With the time at which each began. */
  private readonly running = new Map<Slot, number>()
  private readonly tries = new Map<string, number>()
  private done = 0

  constructor(
    slots: readonly Slot[],
    private readonly columns: readonly Column[],
    private readonly pool: Pool,
    private readonly userCallsOf: (slot: Slot) => number = () => 0,
    toSettle: ToSettle = () => Infinity,
  ) {
    this.reserve = new Reserve(toSettle)
    this.queue = this.reserve.sift(slots)
  }

  get isOver(): boolean {
    return this.queue.length + this.running.size === 0
  }

  hasWaiting(column: Column): boolean {
    return this.queue.some(({ target }) => isNamedBy(column, target))
  }

  /** They go first: the tester is waiting for them. */
  add(slots: readonly Slot[]): void {
    const known = new Set([...this.queue, ...this.running.keys(), ...this.reserve.slots].map(slotKey))
    const added = slots.filter((slot) => !known.has(slotKey(slot)) && !this.isHalted(slot.target))
    this.queue.unshift(...this.reserve.sift(added))
  }

  private isHalted(column: Column): boolean {
    return haltOf(this.halts, column) !== undefined
  }

  /** With a null agent, for all. */
  halt({ agent, model }: Omit<Halt, 'problem'>, { message, remedy }: Problem): void {
    this.halts = withHalt(this.halts, { agent, model, problem: { message, remedy } }, this.columns)
    this.queue = this.queue.filter((slot) => !this.isHalted(slot.target))
    this.reserve.drop((slot) => this.isHalted(slot.target))
  }

  /** For a fault that any other skill would meet too. */
  private haltEverywhere({ agent, model }: ColumnName, why: Problem): void {
    this.pool.halt({ agent, model, problem: why })
    this.halt({ agent, model }, why)
  }

  /** A slot to start now, if there is one. */
  take(isReady: (column: Column) => boolean, now: number): Slot | undefined {
    const { pool } = this
    for (const column of this.columns) {
      const halt = pool.haltOf(column)
      if (halt && this.hasWaiting(column)) this.halt(halt, halt.problem)
    }
    if (pool.running >= pool.allowance.concurrency) return undefined
    const index = this.queue.findIndex(({ target }) => isReady(target) && !pool.isPaused(target, now))
    const slot = this.queue[index]
    if (!slot) return undefined
    if (!pool.admit(this.userCallsOf(slot))) return this.take(isReady, now)
    this.queue.splice(index, 1)
    this.running.set(slot, now)
    this.tries.set(slotKey(slot), (this.tries.get(slotKey(slot)) ?? 0) + 1)
    return slot
  }

  /** `sample` is null when no attempt could be opened. `toSettle` must know of it already. */
  finish(slot: Slot, sample: Sample | null, now: number): void {
    const beganAt = this.running.get(slot) ?? now
    this.running.delete(slot)
    this.pool.running -= 1
    this.done += 1
    if (sample) this.learnFrom(slot, sample, beganAt, now)
    // After a rate limit it is back in the queue, and may still settle its cell.
    if (!this.queue.includes(slot)) this.queue.push(...this.reserve.after(slot))
  }

  private learnFrom(slot: Slot, sample: Sample, beganAt: number, now: number): void {
    const { agent, target } = slot
    this.pool.count(sample, now - beganAt)
    const { cause, reason } = sample
    if (cause === 'rate-limit' || cause === 'unavailable') return this.backOff(slot, sample, beganAt, now)
    if (!this.pool.isPaused(target, now)) this.pool.limited.delete(columnKey(target))
    if (cause === 'login' && reason) this.haltEverywhere({ agent }, reasonText(reason))
    const last = this.pool.lastEnded.get(columnKey(target))
    this.pool.lastEnded.set(columnKey(target), sample)
    // One prompt may be refused for its own words. Two in a row show that the rest would fare no better.
    const isAnother = last && (last.caseId !== sample.caseId || last.runId !== sample.runId)
    if (reason && isAnother && faultOf(sample) && faultOf(sample) === faultOf(last))
      this.haltEverywhere(target, reasonText(reason))
    if (reason?.code === 'not-listed') {
      // It can still be invoked by name, but no prompt could trigger it.
      const explicit = this.queue.filter((each) => isNamedBy(target, each.target) && each.purpose === 'explicit')
      this.halt(target, reasonText({ code: 'not-listed' }))
      this.queue.push(...explicit)
    }
  }

  private backOff(slot: Slot, sample: Sample, beganAt: number, now: number): void {
    const { target } = slot
    const last = this.pool.limited.get(columnKey(target))
    // Attempts that were already under way met the same limit, and count as one.
    if (!last || beganAt >= last.since) {
      const seconds = BACK_OFF_SECONDS[last?.strikes ?? 0]
      if (seconds === undefined)
        return this.haltEverywhere(
          target,
          problem(sample.cause === 'rate-limit' ? 'sampler.rate-limit' : 'sampler.unavailable'),
        )
      this.pool.limited.set(columnKey(target), {
        strikes: (last?.strikes ?? 0) + 1,
        since: now,
        until: now + seconds * 1000,
      })
    }
    if (!isUnmeasured(sample) || this.isHalted(target) || this.tries.get(slotKey(slot)) === TRIES_OF_ONE_SLOT) return
    this.queue.push(slot)
    this.done -= 1
  }

  /** When the first wait for a rate limit ends. */
  wakesAt(now: number): number | null {
    const times = [...this.pool.limited.values()].map(({ until }) => until).filter((until) => until > now)
    return times.length > 0 ? Math.min(...times) : null
  }

  /** An agent stands for its columns when all of them wait. */
  private paused(now: number): ColumnName[] {
    const open = this.columns.filter((column) => !this.isHalted(column))
    return [...Map.groupBy(open, ({ agent }) => agent)].flatMap(([agent, own]) => {
      const waiting = own.filter((column) => this.pool.isPaused(column, now))
      return waiting.length === own.length ? { agent } : waiting.map((column) => nameAmong(own, column))
    })
  }

  progress(now: number): Progress {
    const { concurrency } = this.pool.allowance
    const waiting = withinCap([...this.queue, ...this.reserve.slots].map(this.userCallsOf), this.pool.room).attempts
    const held = Math.max(0, waiting - this.queue.length)
    const left = waiting + this.running.size
    const meanMs = this.pool.ended.ms / this.pool.ended.attempts
    const workMs = [...this.running.values()].reduce(
      (ms, at) => ms + Math.max(0, meanMs - (now - at)),
      waiting * meanMs,
    )
    return {
      ...{ done: this.done, total: this.done + left, running: [...this.running.keys()] },
      secondsLeft: this.pool.ended.attempts === 0 ? null : workMs / Math.max(1, Math.min(concurrency, left)) / 1000,
      paused: this.paused(now),
      ...(held > 0 && { held }),
    }
  }
}
