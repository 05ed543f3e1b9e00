import type { Activity } from '../../domain/contract'
import type { Failure } from '../../domain/model/evidence'
import { LIMITS } from '../../domain/model/limits'
import type { AgentChoice } from '../../domain/model/plan'
import type { LiveContext } from '../attempts/context'
import { CANCELLED } from '../attempts/failures'
import { greet } from './greeting'
import { LiveAttempt } from './live-attempt'
import { openAttempt, type Order } from '../attempts/open-attempt'
import type { Assignment } from '../attempts/planning'
import { PreparedAgent } from '../attempts/prepared-agent'
import type { Recorder } from '../attempts/recorder'
import type { Terminal } from '../process/terminal'

/** An agent that is not ready this long after its launch is probably asking the tester something. */
const ASKING_AFTER_MS = 2000

interface Running {
  readonly attempt: LiveAttempt
  readonly caseId: string
  isAhead: boolean
}

interface Preparing {
  readonly abort: AbortController
  terminal: Terminal | null
  asking: boolean
  readonly isSettingUp?: true
}

/** Runs a walkthrough's attempts: the one at hand, and at most one ahead of it. */
export class Runner {
  private readonly running = new Map<string, Running>()
  private prepared: PreparedAgent | null = null
  private preparing: Preparing | null = null
  private readonly cleanUps = new Set<Promise<void>>()

  constructor(private readonly context: LiveContext) {}

  get env(): LiveContext['env'] {
    return this.context.env
  }

  live(attemptId: string): LiveAttempt | null {
    const attempt = this.running.get(attemptId)?.attempt
    return attempt?.isLive ? attempt : null
  }

  private get liveIds(): string[] {
    return [...this.running.keys()].filter((id) => this.live(id))
  }

  isAhead(attemptId: string): boolean {
    return this.running.get(attemptId)?.isAhead ?? false
  }

  get hasAhead(): boolean {
    return [...this.running.values()].some(({ isAhead }) => isAhead)
  }

  get activity(): Activity {
    const { preparing } = this
    return {
      preparing: preparing && {
        ...{ terminalId: preparing.terminal?.id ?? null, asking: preparing.asking },
        ...(preparing.isSettingUp && { isSettingUp: true }),
      },
      liveAttemptIds: this.liveIds,
      nextIsReady: this.prepared?.isNextReady ?? false,
    }
  }

  get terminals(): Terminal[] {
    return [this.preparing?.terminal, ...this.liveIds.map((id) => this.live(id)?.terminal)].flatMap(
      (each) => each ?? [],
    )
  }

  write(terminalId: string, data: string): void {
    const target = this.live(terminalId) ?? this.terminals.find(({ id }) => id === terminalId)
    target?.write(data)
  }

  private inBackground(cleanUp: Promise<void>): void {
    const tracked = cleanUp.catch(this.context.onError).finally(() => this.cleanUps.delete(tracked))
    this.cleanUps.add(tracked)
  }

  isPreparedFor({ revision }: Pick<Assignment, 'revision'>): boolean {
    return this.prepared?.assignment.revision.id === revision.id
  }

  /** Resolves to null when the tester cancels. Call `release` before preparing for another run. */
  async prepare(choice: AgentChoice, assignment: Assignment): Promise<PreparedAgent | null> {
    if (this.isPreparedFor(assignment)) return this.prepared
    this.release()
    const preparing: Preparing = { abort: new AbortController(), terminal: null, asking: false }
    const { signal } = preparing.abort
    let timer: NodeJS.Timeout | undefined
    const update = (change: Partial<typeof preparing>): void => {
      this.preparing = Object.assign(preparing, change)
      this.context.onChange()
    }
    const onTerminal = (terminal: Terminal): void => {
      update({ terminal })
      timer = setTimeout(() => update({ asking: true }), ASKING_AFTER_MS)
    }
    update({})
    try {
      const prepared = await PreparedAgent.prepare(choice, assignment, this.context, signal)
      await greet(prepared, this.context.screen, signal, onTerminal)
      return signal.aborted ? null : (this.prepared = prepared)
    } catch (error) {
      if (signal.aborted) return null
      throw error
    } finally {
      clearTimeout(timer)
      this.preparing = null
      this.context.onChange()
    }
  }

  cancelPreparing(): void {
    this.preparing?.abort.abort()
  }

  /** The tester has moved on to this case. An attempt that ran ahead for it is now the one at hand. */
  arrive(caseId: string): void {
    for (const [id, running] of this.running) {
      if (running.caseId === caseId) running.isAhead = false
      else if (!running.isAhead) this.stop(id)
    }
  }

  /** The tester sees what the wait is for, and can cancel it. */
  private settingUp<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const abort = new AbortController()
    this.preparing = { abort, terminal: null, asking: false, isSettingUp: true }
    this.context.onChange()
    return work(abort.signal).finally(() => {
      this.preparing = null
      this.context.onChange()
    })
  }

  /** Resolves to the attempt's id. */
  async start(prepared: PreparedAgent, order: Order, isAhead: boolean): Promise<string> {
    const { context } = this
    const { agent, cli } = prepared
    const caseId = order.case.id
    for (const [id, running] of this.running) {
      if (running.caseId === caseId || running.isAhead === isAhead) this.stop(id)
    }
    const seconds = order.case.timeout ?? LIMITS.turnSeconds
    const open = (signal?: AbortSignal): Promise<{ recorder: Recorder; started: LiveAttempt | null }> =>
      openAttempt(
        prepared,
        { ...order, signal },
        'live',
        context,
        (recorder, launch) => new LiveAttempt({ agent, cli, launch, recorder, seconds, case: recorder.case }, context),
      )
    const { recorder, started: attempt } = await (prepared.furnisher.mustSetUp(order.case)
      ? this.settingUp(open)
      : open())
    if (attempt) this.running.set(recorder.id, { attempt, caseId, isAhead })
    this.inBackground(prepared.stageNext().then(context.onChange))
    return recorder.id
  }

  stop(attemptId: string, failure: Failure = CANCELLED): void {
    const running = this.running.get(attemptId)
    if (running) this.inBackground(running.attempt.stop(failure))
    this.running.delete(attemptId)
  }

  stopAll(failure?: Failure): void {
    for (const id of this.running.keys()) this.stop(id, failure)
  }

  /** Stops the agents and gives up the staged workspace. */
  release(failure?: Failure): void {
    this.stopAll(failure)
    if (this.prepared) this.inBackground(this.prepared.dispose())
    this.prepared = null
  }

  /** Resolves when no process or workspace is left. */
  async settled(): Promise<void> {
    await Promise.all(this.cleanUps)
  }
}
