import { columnKey, isNamedBy, type Column } from '../../domain/model/column'
import { eventsOf, type Failure } from '../../domain/model/evidence'
import { LIMITS } from '../../domain/model/limits'
import type { AgentChoice } from '../../domain/model/plan'
import type { Problem } from '../../domain/model/problem'
import type { Halt } from '../../domain/model/run'
import type { Slot } from '../../domain/results/digest'
import { faultOf, sampleOf, type Sample } from '../../domain/results/sample'
import {
  endsAtLoad,
  openSlots,
  toSettleIn,
  userCallsIn,
  type Progress,
  type Sampling,
} from '../../domain/results/sampling'
import { reasonText } from '../../messages/outcome'
import { problem } from '../../messages/phrase'
import { problemOf, refusal } from '../../messages/problem'
import type { RunContext } from '../attempts/context'
import { runHeadless } from '../attempts/headless-attempt'
import { openAttempt } from '../attempts/open-attempt'
import { PreparedAgent } from '../attempts/prepared-agent'
import { closeAbandonedAttempts } from '../attempts/recovery'
import { removePlace } from '../attempts/workspace'
import { Guardian } from '../process/guardian'
import { loadAttempt } from '../store/attempts'
import { write, type Db } from '../store/database'
import { isAlive, ownerFor } from '../store/owners'
import * as runs from '../store/runs'
import { Pool } from './pool'
import { Schedule } from './schedule'

export const STOPPED = problem('sampler.cancelled')

interface Lane {
  readonly choice: AgentChoice
  /** Null once it is prepared, or has failed to be. */
  preparing: Promise<void> | null
  readonly abort: AbortController
  /** Null until the agent is known to list the skill. */
  prepared: PreparedAgent | null
}

/** Claims a sampling before reading it, because another process may have continued it or died while running it. */
export function takeOver(db: Db, id: string): Sampling {
  write(db, () => {
    const owner = runs.ownerOf(db, id)
    if (owner !== ownerFor(db) && isAlive(db, owner)) throw refusal('sampler.taken')
    closeAbandonedAttempts(db)
    runs.setOwner(db, id, ownerFor(db))
  })
  return runs.loadSampling(db, id)
}

/** One go at a sampling that has been taken over: a start, a resume or a retry. It runs until its slots are made or it is halted. */
export class Sampler {
  /** Resolves when no process or workspace of its own is left. */
  readonly finished: Promise<void>
  private readonly pool: Pool
  private readonly schedule: Schedule
  /** By column. */
  private readonly lanes = new Map<string, Lane>()
  private readonly work = new Set<Promise<void>>()
  private readonly guardian: Guardian
  private wake = (): void => undefined

  constructor(
    public sampling: Sampling,
    private readonly folder: string,
    slots: readonly Slot[],
    private readonly context: RunContext,
  ) {
    this.pool = context.pool ?? new Pool(sampling.plan.sampling)
    this.schedule = new Schedule(slots, sampling.plan.agents, this.pool, userCallsIn(sampling.cases), (slot) =>
      toSettleIn(this.sampling, slot),
    )
    this.guardian = new Guardian()
    this.openLanes(slots)
    this.finished = this.run()
  }

  /** Null once it has nothing left to do. */
  get progress(): Progress | null {
    return this.schedule.isOver ? null : this.schedule.progress(performance.now())
  }

  add(slots: readonly Slot[]): void {
    this.schedule.add(slots)
    this.openLanes(slots)
    this.wake()
  }

  cancel(): void {
    this.halt({ agent: null }, STOPPED)
  }

  /** Also stops the running attempts. They record `why` as their failure. */
  private halt({ agent, model }: Omit<Halt, 'problem'>, why: Problem & Partial<Failure>): void {
    const failure: Failure = { cause: 'cancelled', ...why, isCutOff: true }
    this.schedule.halt({ agent, model }, why)
    for (const { choice, abort } of this.lanes.values())
      if (!agent || isNamedBy({ agent, model }, choice)) abort.abort(failure)
    this.wake()
  }

  private track(work: Promise<void>): void {
    const tracked = work.finally(() => (this.work.delete(tracked), this.wake()))
    this.work.add(tracked)
  }

  private openLanes(slots: readonly Slot[]): void {
    for (const choice of this.sampling.plan.agents) {
      if (this.lanes.has(columnKey(choice)) || !slots.some(({ target }) => isNamedBy(choice, target))) continue
      // Preparing starts the agent, so its models take turns.
      const earlier = this.lastPreparing(choice)
      const lane: Lane = { choice, abort: new AbortController(), prepared: null, preparing: null }
      this.lanes.set(columnKey(choice), lane)
      lane.preparing = this.prepare(lane, earlier).finally(() => (lane.preparing = null))
      this.track(lane.preparing)
    }
  }

  private lastPreparing({ agent }: Column): Promise<void> | null {
    const own = [...this.lanes.values()].filter(({ choice }) => choice.agent === agent)
    return own.at(-1)?.preparing ?? null
  }

  /** Under a cap, an agent's models start together, or the first would use it all up. */
  private isReady(column: Column): boolean {
    const { maxAttempts, maxCost } = this.pool.allowance
    if ((maxAttempts ?? maxCost) !== null && this.lastPreparing(column)) return false
    return Boolean(this.lanes.get(columnKey(column))?.prepared)
  }

  private async prepare(lane: Lane, earlier: Promise<void> | null): Promise<void> {
    const { choice } = lane
    const { signal } = lane.abort
    try {
      if (earlier) await earlier
      signal.throwIfAborted()
      const prepared = await PreparedAgent.prepare(
        choice,
        { ...this.sampling, folder: this.folder },
        this.context,
        signal,
      )
      if (prepared.hiddenServers.length > 0)
        this.halt({ agent: choice.agent }, reasonText({ code: 'servers-hidden', servers: prepared.hiddenServers }))
      else lane.prepared = prepared
    } catch (error) {
      if (!signal.aborted) this.halt(choice, problemOf(error))
    }
  }

  private async attempt(slot: Slot): Promise<Sample | null> {
    const { id: runId, cases, plan } = this.sampling
    const { purpose, sample } = slot
    const snapshot = cases.find(({ id }) => id === slot.caseId)
    const lane = this.lanes.get(columnKey(slot.target))
    if (!snapshot || !lane?.prepared) return null
    const options = {
      ...{ cli: lane.prepared.cli, guardian: this.guardian, signal: lane.abort.signal },
      seconds: snapshot.timeout ?? plan.sampling.timeout ?? LIMITS.turnSeconds,
      endsAtLoad: endsAtLoad(snapshot, purpose, plan.sampling),
      isRouting: plan.sampling.routing === true && purpose !== 'explicit',
    }
    const order = { runId, case: snapshot, purpose, sample }
    const { recorder, started } = await openAttempt(lane.prepared, order, 'headless', {}, (recorder, launch) =>
      runHeadless({ ...options, case: recorder.case, recorder, launch }).finally(() => {
        // The next attempt need not wait for this.
        this.track(
          removePlace(recorder.skill).catch((error: unknown) => this.halt({ agent: slot.agent }, problemOf(error))),
        )
      }),
    )
    if (this.schedule.hasWaiting(slot.target)) this.track(lane.prepared.stageNext())
    await started
    // A server that did not start would not for the next attempt either. One that only this case has no mock of might.
    const [hidden] = eventsOf(recorder.evidence, 'servers-hidden')
    if (hidden && lane.prepared.hiddenFrom(snapshot).length === 0)
      this.halt({ agent: slot.agent }, reasonText({ code: 'servers-hidden', servers: hidden.servers }))
    return sampleOf(loadAttempt(this.context.db, recorder.id), this.sampling)
  }

  private async make(slot: Slot): Promise<void> {
    // Such as a full disk, which the next attempt would meet too.
    const sample = await this.attempt(slot).catch(
      (error: unknown) => (this.halt({ agent: slot.agent }, problemOf(error)), null),
    )
    if (sample) this.sampling = { ...this.sampling, samples: [...this.sampling.samples, sample] }
    this.schedule.finish(slot, sample, performance.now())
    if (sample?.cause === 'login' && sample.reason)
      this.halt({ agent: slot.agent }, { ...reasonText(sample.reason), cause: 'login', fault: faultOf(sample) })
    this.pool.notify()
  }

  private async run(): Promise<void> {
    const { schedule, context } = this
    const isReady = (column: Column): boolean => this.isReady(column)
    const wake = (): void => this.wake()
    this.pool.listeners.add(wake)
    while (!schedule.isOver || this.work.size > 0) {
      const now = performance.now()
      for (let slot; (slot = schedule.take(isReady, now));) this.track(this.make(slot))
      this.sampling = { ...this.sampling, halts: [...schedule.halts], finishedAt: null }
      context.onChange()
      if (schedule.isOver && this.work.size === 0) break
      const wakesAt = schedule.wakesAt(now)
      const timer = wakesAt === null ? undefined : setTimeout(wake, wakesAt - now + 1)
      await new Promise<void>((resolve) => (this.wake = resolve))
      clearTimeout(timer)
    }
    this.pool.listeners.delete(wake)
    await Promise.all([this.guardian.dismiss(), ...[...this.lanes.values()].map(({ prepared }) => prepared?.dispose())])
    const { id } = this.sampling
    write(context.db, () => {
      runs.setHalts(context.db, id, schedule.halts)
      runs.setFinished(context.db, id, openSlots(this.sampling).unmade.length === 0)
      runs.setOwner(context.db, id, null)
    })
  }
}
